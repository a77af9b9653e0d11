#include "game/unread.h"

#include "io/path.h"

#include <string.h>

static bool uses_any(Codebase *codebase, const char *names) {
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        if (codebase_mentions(codebase, symbol_from_span(names, length), NAME_USED, NO_FILE).count >
            0)
            return true;
    }
    return false;
}

static bool is_assembly(const CodeFile *file) {
    return file->language && language_has(file->language, SYNTAX_ASSEMBLY);
}

static const char *kind_by_file(const CodeFile *file) {
    if (symbol_is(path_name(file->path), "game.project"))
        return "a Defold project";
    if (path_has_extension(file->path, "gmx"))
        return "a GameMaker 1.4 project";
    return NULL;
}

const char *unread_kind_of(Codebase *codebase) {
    size_t scripts = 0, haxe = 0, assembly = 0;
    if (codebase->entry != NO_FILE && is_assembly(&codebase->files.items[codebase->entry]))
        return "written in assembly";
    for (int i = 0; i < codebase->files.count; i++) {
        const CodeFile *file = &codebase->files.items[i];
        if (kind_by_file(file))
            return kind_by_file(file);
        if (file->is_script && !file->is_output)
            scripts += file->size;
        else if (path_has_extension(file->path, "hx"))
            haxe += file->size;
        else if (is_assembly(file))
            assembly += file->size;
    }
    if (haxe > scripts)
        return "written in Haxe";
    if (assembly > scripts)
        return "written in assembly";
    if (uses_any(codebase, "Crafty"))
        return "a Crafty game";
    if (uses_any(codebase, "DefaultPlugins add_systems add_system delta_seconds delta_secs"))
        return "a Bevy game";
    return NULL;
}

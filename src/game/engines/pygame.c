#include "game/engines/pygame.h"

#include "io/textfile.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool pygame_is_rectangle(const Walker *walker, int id) {
    const Heap *heap = &walker->heap;
    const Object *object = object_at(heap, id);
    const bool is_corner = object->kind == OBJECT_VECTOR && object->holder &&
                           symbol_among(object->name, "center topleft bottomleft midbottom midtop");
    if (is_corner)
        object = object_at(heap, slot_at(heap, object->holder)->owner);
    if (object->type)
        return symbol_is(object->type, "Rect");
    // Its construction may not have been followed.
    return object->kind == OBJECT_OPAQUE && walker_has_syntax(walker, SYNTAX_PYTHON) &&
           walker->game->guesser->is_rectangle(object->name);
}

// `at` follows the name in a requirement, such as `==2.1.2` or ` = "^2.5"`. pygame rounds from 2.3.
static RectRule rule_of_version(const char *at) {
    const size_t signs = strspn(at, " \"'=~^<>(");
    if (!isdigit((unsigned char)at[signs]))
        return RECT_UNNAMED;
    char *end;
    const long major = strtol(at + signs, &end, 10);
    const long minor = *end == '.' ? strtol(end + 1, &end, 10) : 0;
    const bool is_new = major > 2 || (major == 2 && minor >= 3);
    if (memchr(at, '<', signs))
        return major < 2 || (major == 2 && minor <= 3) ? RECT_TRUNCATES : RECT_UNNAMED;
    if (is_new)
        return RECT_ROUNDS;
    const bool allows_later =
        memchr(at, '>', signs) || memchr(at, '^', signs) || (memchr(at, '~', signs) && *end != '.');
    return allows_later ? RECT_UNNAMED : RECT_TRUNCATES;
}

static RectRule rule_in_requirements(char *text) {
    for (char *at = text; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
        if (*at == '#')
            memset(at, ' ', strcspn(at, "\n"));
    }
    if (strstr(text, "pygame-ce") || strstr(text, "pygame_ce"))
        return RECT_TRUNCATES;
    RectRule rule = RECT_UNNAMED;
    for (const char *at = text; rule == RECT_UNNAMED && (at = strstr(at, "pygame")); at++)
        rule = rule_of_version(at + strlen("pygame"));
    return rule;
}

// The files that name a project's libraries are in its root, or in a folder above its script.
static RectRule rule_of_project(const Walker *walker) {
    static const char *const FILES[] = {"requirements.txt", "pyproject.toml", "Pipfile", "setup.py",
                                        "environment.yml"};
    Codebase *codebase = walker->codebase;
    const int script = walker->game->route->launch->file;
    const char *path = codebase->files.items[script].path;
    const char *root = codebase->root && strcmp(codebase->root, ".") != 0 ? codebase->root : "";
    RectRule rule = RECT_UNNAMED;
    for (int length = (int)strlen(path); length >= (int)strlen(root); length--) {
        if (length > 0 && path[length - 1] != '/')
            continue;
        for (int i = 0; i < COUNT_OF(FILES) && rule == RECT_UNNAMED; i++) {
            TextFile file;
            Error unused;
            if (!textfile_read(symbol_printf("%.*s%s", length, path, FILES[i]), 1, &file, &unused))
                continue;
            rule = rule_in_requirements(file.text.bytes);
            text_free(&file.text);
        }
    }
    // Only pygame-ce has FRect.
    const bool uses_frect =
        codebase_mentions(codebase, symbol_from("FRect"), NAME_USED, script).count > 0 ||
        codebase_mentions(codebase, symbol_from("get_frect"), NAME_USED, script).count > 0;
    return uses_frect ? RECT_TRUNCATES : rule;
}

bool pygame_rounds(Walker *walker) {
    Game *game = walker->game;
    if (game->rect_rule == RECT_NOT_READ)
        game->rect_rule = rule_of_project(walker);
    return game->guesser->rect_rounds(walker, game->rect_rule);
}

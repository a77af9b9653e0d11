// The documents of a scene's text, and the scenes that the player is in.
#include "game/engines/unity_scene.h"

#include "io/path.h"

enum { GUID_LENGTH = 32 };

// Ranks of a placement, from the likeliest to be the one that is played. The wide gaps leave room
// for placements_distinct, which adds 1 for each duplicate.
enum {
    RANK_IN_BUILD = 1000,     // a scene that is enabled in the build list
    RANK_NO_BUILD_LIST = 0,   // a scene, when the build list names none
    RANK_NOT_IN_BUILD = -100, // a scene that the build list omits or disables
    RANK_MENU = -200,
    RANK_PREFAB = -500, // a prefab that no scene has
    RANK_SAMPLE = -900,
    RANK_DISABLED = -2000, // the script or its game object is switched off
    RANK_ENEMY_PREFAB = -3000
};

Document document_before_first(Excerpt file) {
    return (Document){.text = excerpt_from(file, file.start, file.start)};
}

static const char *next_header(const char *at, const char *end) {
    const char *header = at < end ? strstr(at, "--- !u!") : NULL;
    return header && header < end ? header : end;
}

bool document_next(Document *document, const char *end) {
    const char *start = next_header(document->text.end, end);
    if (start == end)
        return false;
    const char *id = start + strcspn(start, "&\n");
    document->text = excerpt_from(document->text, start, next_header(start + 1, end));
    document->id = symbol_until(id + (*id == '&'), " \r\n");
    document->is_stripped = id[strcspn(id, " \n")] == ' ';
    return true;
}

bool document_find(Document *document, const char *at, const char *end) {
    while (at > document->text.end && strncmp(at, "--- !u!", 7) != 0)
        at--;
    document->text.end = at;
    return document_next(document, end);
}

// The header that has this ID, and not a longer one that starts with it.
static const char *find_header(Excerpt file, Symbol id) {
    const size_t length = id ? strlen(id) : 0;
    for (const char *at = file.start; length > 0 && (at = strchr(at, '&')); at++) {
        if (at[1] != *id || strncmp(at + 1, id, length) != 0 || !strchr(" \r\n", at[1 + length]))
            continue;
        const char *line = at;
        while (line > file.start && line[-1] != '\n')
            line--;
        if (strncmp(line, "--- !u!", 7) == 0)
            return line;
    }
    return NULL;
}

bool document_with_id(Excerpt file, Symbol id, Document *document) {
    const char *header = find_header(file, id);
    if (!header)
        return false;
    *document = document_before_first(excerpt_from(file, header, file.end));
    return document_next(document, file.end);
}

const char *next_owner_line(const char *from, Symbol owner) {
    return strstr(from, phrase("m_GameObject: {fileID: %s}", owner ? owner : "").text);
}

Symbol document_type(const Document *document) {
    return symbol_until(line_after(document->text.start, document->text.end), ":\n");
}

// A long reference goes on over a second line.
Symbol reference_part(const char *reference, const char *part) {
    if (!reference || *reference != '{')
        return NULL;
    Excerpt inside = {.start = reference, .end = reference + strcspn(reference, "}")};
    const char *at = excerpt_find(inside, phrase("%s:", part).text);
    at = at ? at + strlen(part) + 1 : NULL;
    return at ? symbol_until(at + strspn(at, " \r\n"), ",}") : NULL;
}

void unity_index(Codebase *codebase) {
    for (int i = 0; i < codebase->files.count && !codebase->has_scene_index; i++) {
        const char *path = codebase->files.items[i].path;
        if (!path_has_extension(path, "meta unity prefab asset"))
            continue;
        Text text = codebase_read(codebase, i);
        bool is_meta = path_has_extension(path, "meta");
        // A file sorts just before its .meta.
        int described =
            is_meta && i > 0 &&
                    strncmp(path, codebase->files.items[i - 1].path, strlen(path) - 5) == 0
                ? i - 1
                : NO_FILE;
        for (const char *at = text.bytes; (at = strstr(at, "guid: ")); at += 6) {
            Symbol guid = symbol_from_span(at + 6, strnlen(at + 6, GUID_LENGTH));
            if (described != NO_FILE)
                codebase_mention(codebase, guid, NAME_DEFINED, described);
            if (is_meta)
                break;
            codebase_mention(codebase, guid, NAME_USED, i);
        }
        text_free(&text);
    }
    codebase->has_scene_index = true;
}

Symbol unity_guid_of(Codebase *codebase, int file) {
    if (file + 1 >= codebase->files.count ||
        !path_has_extension(codebase->files.items[file + 1].path, "meta"))
        return NULL;
    Text meta = codebase_read(codebase, file + 1);
    const char *at = strstr(meta.bytes, "guid: ");
    Symbol guid = at ? symbol_from_span(at + 6, strnlen(at + 6, GUID_LENGTH)) : NULL;
    text_free(&meta);
    return unity_file_of(codebase, guid) == file ? guid : NULL;
}

int unity_file_of(Codebase *codebase, Symbol guid) {
    FileSet files = codebase_mentions(codebase, guid, NAME_DEFINED, NO_FILE);
    return files.count > 0 ? files.file[0] : NO_FILE;
}

// `modification` starts as {0}. False after the last.
bool modification_next(const Document *instance, Modification *modification) {
    Excerpt rest = instance->text;
    rest.start = modification->next ? modification->next : rest.start;
    const char *target = excerpt_value(rest, "target");
    if (!target)
        return false;
    rest.start = target;
    const char *path = excerpt_value(rest, "propertyPath");
    *modification =
        (Modification){line_after(target, rest.end), reference_part(target, "fileID"),
                       symbol_until(path ? path : "", "\r\n"), excerpt_value(rest, "value"),
                       excerpt_value(rest, "objectReference")};
    return true;
}

typedef struct {
    Codebase *codebase;
    const GameGuesser *guesser;
    Placements *placements;
    Text build_list; // the scenes that the game is built with
} Search;

static int rank_of(const Search *search, int file) {
    enum {
        BYTES_PER_RANK = 100, // roughly one entry of the build list
        RANK_SPREAD = 400     // keeps every scene in the build ranked above all others
    };
    const char *path = search->codebase->files.items[file].path;
    const Ownership owner = search->guesser->owner_of_file(search->codebase, file);
    const char *assets = strstr(path, "Assets/");
    const char *listed =
        assets && search->build_list.bytes ? strstr(search->build_list.bytes, assets) : NULL;
    if (!path_has_extension(path, "unity"))
        return owner.is_enemys && !owner.is_players ? RANK_ENEMY_PREFAB : RANK_PREFAB;
    if (owner.is_menu)
        return RANK_MENU;
    // In the build list, the "1" of "enabled: 1" ends the line before "    path: Assets/...".
    // Earlier scenes come first in the game, so the rank falls with the offset in the list.
    if (listed && listed - search->build_list.bytes > 16 && memchr(listed - 14, '1', 4))
        return RANK_IN_BUILD -
               (int)((listed - search->build_list.bytes) / BYTES_PER_RANK % RANK_SPREAD);
    // Unity gives that name to a new project's first scene.
    if (owner.is_sample && !symbol_is(search->codebase->files.items[file].stem, "SampleScene"))
        return RANK_SAMPLE;
    const bool has_build_list = strstr(text_string(&search->build_list), ".unity");
    return has_build_list ? RANK_NOT_IN_BUILD : RANK_NO_BUILD_LIST;
}

static bool may_affect_jump(const Search *search, Symbol path) {
    if (strncmp(path, "m_", 2) != 0 || search->guesser->may_tune_jump(path))
        return true;
    return symbol_among(path, "m_Mass m_LinearDrag m_LinearDamping m_Drag");
}

// A reference counts if it is to an asset, which may hold the jump's numbers.
static unsigned hash_of_asset(Codebase *codebase, const char *reference, unsigned hash) {
    const int file = unity_file_of(codebase, reference_part(reference, "guid"));
    if (file == NO_FILE || !path_has_extension(codebase->files.items[file].path, "asset"))
        return hash;
    return hash * 31 + (unsigned)file;
}

// Adds a placement for each instance of the prefab, and returns whether there is any. A placement's
// `node` is the ID of the script's component, then " file:ID" for each enclosing prefab instance.
static bool add_instance_placements(const Search *search, int prefab, Placement inner, int depth) {
    Symbol guid = unity_guid_of(search->codebase, prefab);
    FileSet users = codebase_mentions(search->codebase, guid, NAME_USED, NO_FILE);
    bool is_placed = false;
    for (int i = 0; i < users.count; i++) {
        if (!scene_may_nest(search->codebase, users.file[i], depth, search->placements->count))
            break;
        Text text = codebase_read(search->codebase, users.file[i]);
        Excerpt file = {users.file[i], text.bytes, text.bytes, text.bytes + text.length};
        Document document = document_before_first(file);
        for (const char *at = file.start; (at = strstr(at, guid)); at = document.text.end) {
            if (!document_find(&document, at, file.end))
                break;
            const char *source = excerpt_value(document.text, "m_SourcePrefab");
            if (reference_part(source ? source : excerpt_value(document.text, "m_ParentPrefab"),
                               "guid") != guid)
                continue;
            Placement placement = {file.file,
                                   symbol_printf("%s %d:%s", inner.node, file.file, document.id),
                                   inner.base,
                                   inner.hash,
                                   rank_of(search, file.file),
                                   NULL};
            for (Modification change = {0}; modification_next(&document, &change);) {
                if (change.value && may_affect_jump(search, change.path))
                    placement.hash = hash_add(
                        hash_add(placement.hash, change.path, change.path + strlen(change.path)),
                        change.value, change.value + strcspn(change.value, "\r\n"));
                if (may_affect_jump(search, change.path))
                    placement.hash =
                        hash_of_asset(search->codebase, change.reference, placement.hash);
                if (symbol_is(change.path, "m_IsActive") && change.value && *change.value == '0' &&
                    change.target == inner.owner)
                    placement.rank = RANK_DISABLED;
            }
            if (!add_instance_placements(search, file.file, placement, depth + 1))
                LIST_ADD(*search->placements, placement);
            is_placed = true;
        }
        text_free(&text);
    }
    return is_placed;
}

static bool is_disabled(Excerpt file, const Document *component, Symbol owner) {
    const char *enabled = excerpt_value(component->text, "m_Enabled");
    Document object;
    const char *active =
        document_with_id(file, owner, &object) ? excerpt_value(object.text, "m_IsActive") : NULL;
    return (enabled && *enabled == '0') || (active && *active == '0');
}

// Hashes the values on a game object's components that can affect the jump. Objects with equal
// hashes count as one placement.
static unsigned hash_of(const Search *search, Excerpt file, Symbol owner) {
    Codebase *codebase = search->codebase;
    unsigned hash = 0;
    for (const char *at = file.start; (at = next_owner_line(at, owner));) {
        const char *end = next_header(at, file.end);
        for (; at < end; at = line_after(at, end)) {
            const char *key = at + strspn(at, " ");
            const char *brace = key + strcspn(key, "{\n");
            if (!may_affect_jump(search, symbol_until(key, ":\n")))
                continue;
            if (strncmp(brace, "{fileID", 7) == 0)
                hash = hash_of_asset(codebase, brace, hash);
            else
                hash = hash_add(hash, key, key + strcspn(key, "\r\n"));
        }
    }
    return hash;
}

static void add_component_placements(const Search *search, int user, Symbol guid) {
    Text text = codebase_read(search->codebase, user);
    Excerpt file = {user, text.bytes, text.bytes, text.bytes + text.length};
    Document document = document_before_first(file);
    for (const char *at = file.start; (at = strstr(at, guid)); at = document.text.end) {
        if (!document_find(&document, at, file.end))
            break;
        Symbol owner = reference_part(excerpt_value(document.text, "m_GameObject"), "fileID");
        if (document.is_stripped ||
            reference_part(excerpt_value(document.text, "m_Script"), "guid") != guid)
            continue;
        Placement placement = {
            user, document.id, user, hash_of(search, file, owner), rank_of(search, user), owner};
        bool is_off = is_disabled(file, &document, owner);
        placement.rank = is_off ? RANK_DISABLED : placement.rank;
        if (is_off || !add_instance_placements(search, user, placement, 0))
            LIST_ADD(*search->placements, placement);
    }
    text_free(&text);
}

void unity_find_placements(Codebase *codebase, const GameGuesser *guesser, int script,
                           Placements *placements) {
    unity_index(codebase);
    int build_list = codebase_find_file(codebase, "EditorBuildSettings.asset", script);
    Search search = {codebase, guesser, placements,
                     build_list == NO_FILE ? (Text){0} : codebase_read(codebase, build_list)};
    Symbol guid = unity_guid_of(codebase, script);
    FileSet users = codebase_mentions(codebase, guid, NAME_USED, NO_FILE);
    for (int i = 0; i < users.count; i++)
        if (!path_has_extension(codebase->files.items[users.file[i]].path, "asset"))
            add_component_placements(&search, users.file[i], guid);
    text_free(&search.build_list);
}

// Which field a line of a scene gives its value to, by Unity's rules for serializing.
#include "game/engines/unity_scene.h"

#include "io/textfile.h"

#include <stdlib.h>

// Unity writes a name that is not ASCII in quotes, with \u escapes.
static Symbol unescaped(Symbol key) {
    if (*key != '"')
        return key;
    TextFile name = {0};
    Error unused;
    text_add(&name.text, "\xFE\xFF");
    for (const char *at = key + 1; *at && *at != '"';) {
        const size_t digits = strncmp(at, "\\u", 2) == 0 ? 4 : 2;
        const bool is_escape = *at == '\\' && strlen(at) >= 2 + digits;
        const long unit = is_escape ? strtol(symbol_from_span(at + 2, digits), NULL, 16) : *at;
        text_add_char(&name.text, (char)(unit >> 8));
        text_add_char(&name.text, (char)unit);
        at += is_escape ? 2 + digits : 1;
    }
    if (!textfile_decode(key, &name, &unused))
        return key;
    key = symbol_from(name.text.bytes);
    text_free(&name.text);
    return key;
}

// Whether the attributes before a declaration hold this text. They follow the member before it.
static bool has_attribute(const Walker *walker, const Node *member, uint32_t from,
                          const char *text) {
    const char *code = walker->codebase->files.items[member->file].text.bytes;
    return excerpt_find((Excerpt){.start = code + from, .end = code + member->end}, text);
}

// The field that Unity gives a saved value to, by its name or a former one. NULL if it is private
// or otherwise not serialized, since a scene keeps the line of a field that once was.
static Symbol serialized_field(const Walker *walker, int object, Symbol key) {
    const Heap *heap = &walker->heap;
    int class = object_at(heap, object)->parent;
    for (int depth = 0; class && depth < MAX_BASES;
         class = object_at(heap, class)->parent, depth++) {
        const Node *definition = object_at(heap, class)->node;
        if (!node_is(definition, NODE_CLASS))
            continue;
        uint32_t from = definition->start;
        for (const Node *member = definition->first->next->first; member;
             from = member->end, member = member->next) {
            if (member->kind != NODE_DECLARE)
                continue;
            if (member->name != key &&
                !has_attribute(walker, member, from, phrase("As(\"%s\")", key).text))
                continue;
            const bool is_saved = (member->flags & NODE_IS_EXPORTED) ||
                                  has_attribute(walker, member, from, "Serialize");
            const bool is_excluded = has_attribute(walker, member, from, "NonSerialized") ||
                                     has_attribute(walker, member, from, "readonly ");
            return is_saved && !is_excluded ? member->name : NULL;
        }
    }
    return key;
}

Symbol unity_field_for(const Walker *walker, int object, Symbol key) {
    static const char *const FIELDS[][2] = {{"m_Mass", "mass"},
                                            {"m_GravityScale", "gravityScale"},
                                            {"m_LinearDrag m_LinearDamping m_Drag", "drag"},
                                            {"m_UseGravity", "useGravity"},
                                            {"m_UseAutoMass", "useAutoMass"},
                                            {"m_IsKinematic m_BodyType", "isKinematic"},
                                            {"m_Force", "force"},
                                            {"m_RelativeForce", "relativeForce"},
                                            {"m_Enabled", "enabled"}};
    key = unescaped(key);
    key = *key == '<' ? symbol_until(key + 1, ">") : key;
    for (int i = 0; i < COUNT_OF(FIELDS); i++)
        if (symbol_among(key, FIELDS[i][0]) && !heap_find_slot(&walker->heap, object, key))
            return symbol_from(FIELDS[i][1]);
    Symbol name = serialized_field(walker, object, key);
    return name && heap_own_slot(&walker->heap, object, name) ? name : NULL;
}

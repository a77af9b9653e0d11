// Doubts about code that a limit kept from being followed.
#include "game/fit/doubts.h"

#include "game/guess/statements.h"
#include "game/guess/words.h"

// Landing and other collisions are left out, since a jump in open air has none.
static bool may_change_jump(const JumpCode *code, const Node *statement) {
    if (statement->marks & MARKS_OF_ROUTE)
        return true;
    if (statement_sets_zero(statement) || (words_of_guards(statement) & WORD_COLLISION))
        return false;
    if (statement_subject(statement) == code->walker->game->route->speed)
        return true;
    return jump_code_is_fed_by(code, statement) && !statement_sets_height(statement);
}

typedef struct {
    const JumpCode *code;
    Map searched; // the names of functions
} Search;

static bool has_change_of_jump(Search *search, const Node *omitted);

// Only the player's own functions are searched.
static bool calls_change_of_jump(Search *search, const Node *call) {
    Codebase *codebase = search->code->walker->codebase;
    Symbol name = node_last_name(call);
    if (call->kind != NODE_CALL || !name || map_get(&search->searched, name, 0))
        return false;
    map_set(&search->searched, name, 0, 1);
    const FileSet files = codebase_mentions(codebase, name, NAME_DEFINED, call->file);
    for (int i = 0; i < files.count; i++) {
        const Node *root =
            search->code->is_own[files.file[i]] ? codebase_tree(codebase, files.file[i]) : NULL;
        for (const Node *node = root; node; node = node_walk_outside_functions(node, root))
            if (node->kind == NODE_FUNCTION && node->name == name &&
                !(node->marks & MARKS_OF_ROUTE) && has_change_of_jump(search, node->first->next))
                return true;
    }
    return false;
}

static bool has_change_of_jump(Search *search, const Node *omitted) {
    for (const Node *node = omitted; node; node = node_walk_outside_functions(node, omitted))
        if (may_change_jump(search->code, node) || calls_change_of_jump(search, node))
            return true;
    return false;
}

// A script that is too long to be parsed may still give one of the jump's numbers a value.
static void doubt_long_scripts(Reading *reading, const Codebase *codebase, const Node *launch) {
    for (int i = 0; i < codebase->files.count; i++) {
        const CodeFile *file = &codebase->files.items[i];
        if (file->is_script || file->is_output ||
            file->language != codebase->files.items[launch->file].language)
            continue;
        Text text = codebase_read(codebase, i);
        for (int k = 0; k < reading->numbers.count; k++) {
            Symbol name = reading->numbers.items[k].site.name;
            if (words_have(name, WORD_JUMP | WORD_GRAVITY) &&
                strstr(text.bytes, symbol_printf("%s =", name)))
                doubts_add(&reading->doubts, (Doubt){0},
                           "%s:1 sets %s, and is past the limit of %d MiB for a script. Settle it "
                           "with --log FILE.",
                           file->path, name, SCRIPT_LIMIT_MEBIBYTES);
        }
        text_free(&text);
    }
}

bool code_may_change_jump(const JumpCode *code, const Node *node) {
    Search search = {.code = code};
    const bool may_change = has_change_of_jump(&search, node);
    map_free(&search.searched);
    return may_change;
}

bool limits_restore_needed(const JumpCode *code) {
    const Walker *walker = code->walker;
    bool has_any = false;
    for (int i = 0; i < walker->game->idle.count; i++) {
        Node *node = walker->game->idle.items[i];
        if ((node->marks & MARK_IS_IDLE) && code_may_change_jump(code, node)) {
            node->marks = (node->marks & ~(unsigned)MARK_IS_IDLE) | MARK_IS_NEEDED;
            has_any = true;
        }
    }
    return has_any;
}

void doubts_record_limits(Reading *reading, const JumpCode *code) {
    const Walker *walker = code->walker;

    const Node *launch = walker->game->route->launch;
    doubt_long_scripts(reading, walker->codebase, launch);
    if (walker_is_exhausted(walker)) {
        doubts_add_at(&reading->doubts, (Doubt){0}, walker->codebase, launch,
                      "the game's code takes too many steps to follow to its end");
        return;
    }
    Search search = {.code = code};
    for (int i = 0; i < walker->omissions.count; i++) {
        const Omission *omission = &walker->omissions.items[i];
        if (!has_change_of_jump(&search, omission->node))
            continue;
        doubts_add_at(&reading->doubts, (Doubt){0}, walker->codebase, omission->node,
                      "this may change the jump, and was not followed whole, since %s",
                      omission->reason);
        break;
    }
    map_free(&search.searched);
}

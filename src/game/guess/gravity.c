// Phaser's gravity, where it is set in code that the walk does not reach.
#include "game/guess/guess.h"

// A demo that is bundled with art under assets/ may set its own gravity.
static bool is_asset(const Walker *walker, int file) {
    const CodeFile *files = walker->codebase->files.items;
    return strstr(files[file].path, "assets/") &&
           !strstr(files[walker->game->route->launch->file].path, "assets/");
}

// Whether the statement is "holder.gravity.y = value", for the player or for the world.
static bool assigns_gravity(const Walker *walker, const Node *node, const char *holders) {
    const Node *vector = node->kind == NODE_ASSIGN ? node->first->first : NULL;
    if (!vector || !symbol_is(node->first->name, "y") || !symbol_is(vector->name, "gravity"))
        return false;
    if (!symbol_among(node_last_name(vector->first), holders))
        return false;
    if (is_asset(walker, node->file) || node_enclosing(node, NODE_IF))
        return false;
    const bool is_players =
        (words_in(vector) & WORD_PLAYER) || node->file == walker->game->route->launch->file;
    return is_players || !symbol_is(vector->first->name, "body");
}

static Datum gravity_assigned(Walker *walker, const char *holders) {
    const FileSet files = codebase_mentions(walker->codebase, symbol_from("gravity"), NAME_ASSIGNED,
                                            walker->game->route->launch->file);
    for (int i = 0; i < files.count; i++) {
        Node *root = codebase_tree(walker->codebase, files.file[i]);
        for (Node *node = root; node; node = node_walk(node, root))
            if (assigns_gravity(walker, node, holders))
                return number_guessed(
                    walker, evaluate_in_its_file(walker, node->first->next), node,
                    "could not tell whether this %s is in force; assuming that it is", "gravity");
    }
    return datum_absent();
}

// DATUM_ABSENT if nothing sets it.
Datum guess_gravity(Walker *walker, bool is_of_body) {
    return gravity_assigned(walker, is_of_body ? "body" : "arcade world");
}

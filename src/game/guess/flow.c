// Keeping the walk on its way to the jump, past early exits and through loops over the unknown.
#include "game/guess/guess.h"

static bool is_soon_after(const Walker *walker, int frame) {
    return walker->frame == frame || walker->frame == frame + 1;
}

// Idle code may wake when a button changes, or later in the flight.
static bool follows_idle_code(const Walker *walker) {
    enum { FRAMES_BETWEEN = 16 };
    const Game *game = walker->game;
    if (game->trigger.phase != TRIGGER_WAITS && is_soon_after(walker, game->trigger.due_frame))
        return true;
    if (!(game->record->run & (RUN_HELD | RUN_TAP | RUN_RUNNING)) || game->record->tried)
        return walker->frame == game->scenario.press &&
               game->scenario.buttons == BUTTONS_NAMED_JUMP;
    if (is_soon_after(walker, game->scenario.press) ||
        is_soon_after(walker, game->scenario.release))
        return true;
    if (game->scenario.run && is_soon_after(walker, game->scenario.run))
        return true;
    return walker->frame % FRAMES_BETWEEN == 0;
}

// A launch that sets a flag waits for the press, even if no condition guards it.
bool guess_skips(Walker *walker, Node *statement) {
    const Route *route = walker->game->route;
    if ((statement->marks & MARK_IS_IDLE) && walker->frame >= 0 && !follows_idle_code(walker)) {
        if (!map_get(&walker->game->is_listed_as_idle, statement, 0))
            map_set(&walker->game->is_listed_as_idle, statement, 0,
                    1 + LIST_ADD(walker->game->idle, statement));
        return true;
    }
    if (trigger_skips(walker, statement))
        return true;
    return statement == route->launch && route->is_flag && is_before_press(walker);
}

static bool is_before_any(const Node *statement, unsigned marks) {
    for (const Node *later = statement->next; later; later = later->next)
        if (later->marks & marks)
            return true;
    return false;
}

// Whether to ignore an exit, such as "if paused: return", that would skip the rest of the frame.
static bool ignores_early_exit(Walker *walker, Node *statement) {
    const unsigned about_jump =
        WORD_JUMP | WORD_SPEED | WORD_GROUND | WORD_AIR | WORD_INPUT | WORD_VERTICAL;
    const bool is_forced = walker->game->scenario.is_forced && is_launch_due(walker);
    if (statement->kind != NODE_IF || (statement->marks & MARKS_OF_ROUTE))
        return false;
    if (!is_before_any(statement, is_forced ? MARKS_OF_ROUTE : MARK_TO_MOTION))
        return false;
    if (is_forced)
        note_gates(walker, statement->first, false);
    if (words_in(statement->first) & about_jump)
        return false;
    if (is_forced)
        return true;
    return !(words_in(statement->first->next) & (WORD_SPEED | WORD_UPDATE)) &&
           choose_to_overrule(walker, statement, NULL, "was taken not to end the frame");
}

static void note_idleness(Node *statement, long idle_steps, bool has_exited) {
    enum { LONG_STATEMENT = 100 }; // steps
    const unsigned kept = MARKS_OF_ROUTE | MARK_IS_NEEDED;
    const bool gives_value = statement->kind == NODE_ASSIGN || statement->kind == NODE_DECLARE;
    if (idle_steps == 0 || has_exited)
        statement->marks = (statement->marks & ~(unsigned)MARK_IS_IDLE) | MARK_IS_NEEDED;
    if (idle_steps < LONG_STATEMENT || (statement->marks & kept) || gives_value)
        return;
    statement->marks |= statement->marks & MARK_WAS_IDLE ? MARK_IS_IDLE : MARK_WAS_IDLE;
}

void guess_after_statement(Walker *walker, Node *statement, long idle_steps) {
    if (walker->frame >= 0) {
        apply_landing(walker, statement);
        note_idleness(statement, idle_steps, walker->flow != FLOW_NORMAL);
    }
    const bool has_exited = walker->flow != FLOW_NORMAL && walker->flow != FLOW_STOP;
    if (has_exited && ignores_early_exit(walker, statement))
        walker->flow = FLOW_NORMAL;
}

// Setting up ends at the main loop, whose body is then run once for each frame.
bool guess_is_main_loop(Walker *walker, const Node *loop) {
    Game *game = walker->game;
    if (!(loop->marks & MARK_MAIN_LOOP))
        return false;
    if (walker->frame < 0 && !game->main_loop) {
        game->main_loop = loop;
        game->main_scope = walker->scope;
        scope_capture(&walker->heap, walker->scope);
    }
    return true;
}

// An unknown collection is taken to be empty, so there are no walls. If the loop leads to the jump,
// the player is taken to be in it.
int guess_extra_item(Walker *walker, const Node *loop, int count, bool has_entered_route) {
    if (is_on_way_to_trigger(walker, loop) && !(loop->marks & MARK_TO_MOTION))
        return heap_new(&walker->heap, OBJECT_OPAQUE, 0);
    const unsigned needed = is_launch_due(walker) ? MARKS_OF_ROUTE : MARK_TO_MOTION;
    const bool lacks_player = count == 0 || (!has_entered_route && (loop->marks & MARK_CALLS));
    return (loop->marks & needed) && lacks_player ? walker->game->actor : 0;
}

// GML's "with" is followed only where it leads to the player.
int guess_with_object(Walker *walker, const Node *node) {
    const bool is_players = (node->marks & MARKS_OF_ROUTE) || (words_in(node->first) & WORD_PLAYER);
    return is_players || is_on_way_to_trigger(walker, node) ? walker->player : 0;
}

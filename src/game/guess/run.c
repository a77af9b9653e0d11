// Finding the x that the game's own code moves when the player runs.
#include "game/guess/guess.h"

static bool is_near_player(const Walker *walker, int slot) {
    const Heap *heap = &walker->heap;
    const int position = walker->game->motion.position, owner = slot_at(heap, slot)->owner;
    if (position)
        return owner == slot_at(heap, position)->owner || belongs_to_actor(walker, slot);
    // The engine has the position, under the player or under its transform or sprite.
    const int holder = slot_at(heap, object_at(heap, owner)->holder)->owner;
    if (belongs_to_actor(walker, slot) || symbol_is(object_at(heap, holder)->type, "Transform"))
        return true;
    const int body = walker->game->motion.running_body;
    return body && (holder == body || owner == slot_at(heap, object_at(heap, body)->holder)->owner);
}

bool may_be_run_position(const Walker *walker, int slot) {
    const unsigned other = WORD_SPEED | WORD_INPUT | WORD_QUANTITY | WORD_PAST | WORD_ENEMY;
    const unsigned words = words_of(slot_at(&walker->heap, slot)->name);
    Symbol holder = symbol_folded(holder_name(walker, slot));
    if (!(words & WORD_HORIZONTAL) || (words & (WORD_COLLISION | WORD_DRAWING)) ||
        ((words | words_of(holder)) & other))
        return false;
    return !(holder && strstr(holder, "scale")) && is_near_player(walker, slot);
}

static bool is_moved_by_candidate(const Walker *walker, int slot, Datum value) {
    const Datum candidate = slot_at(&walker->heap, walker->game->motion.run_position)->value;
    const unsigned words = words_of(slot_at(&walker->heap, slot)->name);
    if (words & (WORD_ENEMY | WORD_DRAWING | WORD_QUANTITY))
        return false;
    return term_has_part(&walker->terms, value.id, candidate.id) && is_near_player(walker, slot);
}

// A game may make a new vector or rectangle on each frame.
static bool is_run_position(const Walker *walker, int slot) {
    const int known = walker->game->motion.run_position;
    if (!known || slot_at(&walker->heap, slot)->name != slot_at(&walker->heap, known)->name)
        return false;
    return slot == known || (holder_name(walker, slot) == holder_name(walker, known) &&
                             is_near_player(walker, slot));
}

// Names pick the first candidate. If that is then added to another variable, it was a speed.
static void find_run_position(Walker *walker, int slot, Datum value) {
    Motion *motion = &walker->game->motion;
    if (!is_persistent(walker, slot))
        return;
    if (!motion->run_position && may_be_run_position(walker, slot))
        motion->run_start = walker->frame;
    else if (!motion->run_position || !is_moved_by_candidate(walker, slot, value))
        return;
    motion->run_position = slot;
}

// Each move is counted and then left out, so that the player meets no wall or edge of the screen.
bool watch_run(Walker *walker, int slot, Datum value) {
    enum { FRAMES_TO_FIND = 3 };
    const Motion *motion = &walker->game->motion;
    const Datum old = slot_at(&walker->heap, slot)->value;
    if (!is_running(walker) || old.kind != DATUM_NUMBER || slot == motion->position)
        return true;
    const bool is_sure =
        motion->run_position && walker->frame >= motion->run_start + FRAMES_TO_FIND;
    const bool is_move = value.kind == DATUM_NUMBER && value.number != old.number &&
                         term_has_part(&walker->terms, value.id, old.id);
    if (is_move && !is_sure && slot != motion->run_position)
        find_run_position(walker, slot, value);
    if (!is_run_position(walker, slot))
        return true;
    slot_at(&walker->heap, slot)->is_height = true;
    if (is_move)
        motion_move_across(
            walker, 0,
            number_of_term(walker, term_make(&walker->terms, TERM_SUBTRACT, value.id, old.id)));
    return !is_sure;
}

#include "game/guess/trigger.h"

#include "game/guess/guess.h"

static void mark_within_routine(Node *node, bool is_marked) {
    for (; node; node = node->kind == NODE_FUNCTION ? NULL : node->parent) {
        node->marks &= ~(unsigned)MARK_TO_TRIGGER;
        if (is_marked)
            node->marks |= MARK_TO_TRIGGER;
    }
}

void trigger_mark(const Trigger *trigger, bool is_marked) {
    mark_within_routine(trigger->statement, is_marked);
    for (int i = 0; i < trigger->hop_count; i++)
        mark_within_routine(trigger->hop[i].call, is_marked);
}

void trigger_make_due(Walker *walker, int frame) {
    const bool has_statement = walker->game->scenario.trigger->statement != NULL;
    walker->game->trigger = (TriggerProgress){
        .phase = has_statement ? TRIGGER_IS_DUE : TRIGGER_IS_REACHED, .due_frame = frame};
    walker->essential_marks |= MARK_TO_TRIGGER;
    walker->has_assumptions = true;
}

static void land(Walker *walker) {
    Motion *motion = &walker->game->motion;
    slot_at(&walker->heap, motion->speed)->value = number_of_term(walker, 0);
    motion->lift_off_frame = -1;
    motion->launch = NULL;
}

// The object that has the speed as a field, or as the y of one.
static int holder_of_speed(const Walker *walker, const Node *statement) {
    const Heap *heap = &walker->heap;
    const Motion *motion = &walker->game->motion;
    const Slot *speed = slot_at(heap, motion->speed);
    const Object *owner = object_at(heap, speed->owner);
    const bool is_component = speed->name != statement_subject(statement) && owner->holder;
    return is_component ? slot_at(heap, owner->holder)->owner : speed->owner;
}

// Phaser's calls are on a sprite, and act on its body.
static int object_for_player(Walker *walker, const Trigger *trigger) {
    const Heap *heap = &walker->heap;
    for (int i = 0; i < trigger->hop_count; i++) {
        if (trigger->hop[i].call != trigger->player->parent->parent)
            continue;
        const int self = function_at(walker, trigger->hop[i].function).self;
        return self ? self : walker->game->actor;
    }
    Symbol called =
        trigger->statement->kind == NODE_CALL ? node_last_name(trigger->statement) : NULL;
    if (heap_find_slot(heap, walker->game->actor, called))
        return walker->game->actor;
    const int holder = holder_of_speed(walker, trigger->statement);
    const Slot *body = slot_at(heap, object_at(heap, holder)->holder);
    const bool is_sprites = symbol_is(body->name, "body") && walker->game->world != WORLD_OTHER;
    const bool wants_sprite = !symbol_is(node_last_name(trigger->player), "body") &&
                              trigger->statement->kind == NODE_CALL &&
                              trigger->player->parent != trigger->statement;
    return is_sprites && wants_sprite ? body->owner : holder;
}

static bool is_player(const Trigger *trigger, const Node *node) {
    if (!trigger->player || node->file != trigger->player->file)
        return false;
    return nodes_match(node, trigger->player) &&
           node_enclosing(node, NODE_FUNCTION) == node_enclosing(trigger->player, NODE_FUNCTION);
}

// A loop over the contacts, of which there are none, is entered once.
static bool enters_loop(Walker *walker, const Node *node) {
    const Node *loop = node->parent;
    if (!node_is(loop, NODE_WHILE) || loop->first != node || walker->game->trigger.has_entered_loop)
        return false;
    walker->game->trigger.has_entered_loop = is_on_way_to_trigger(walker, node->next);
    return walker->game->trigger.has_entered_loop;
}

bool trigger_answers(Walker *walker, const Node *node, Datum *result) {
    const Trigger *trigger = walker->game->scenario.trigger;
    TriggerProgress *progress = &walker->game->trigger;
    if (progress->phase == TRIGGER_WAITS)
        return false;
    if (progress->phase == TRIGGER_IS_DUE) {
        progress->has_made_call |= trigger->hop_count == 0 || node == trigger->hop[0].call;
        if (node == trigger->statement && progress->has_made_call)
            progress->phase = TRIGGER_IS_REACHED;
        if (progress->phase == TRIGGER_IS_REACHED && walker->game->scenario.start == START_LANDING)
            land(walker);
    }
    if (is_player(trigger, node))
        *result = datum_object(object_for_player(walker, trigger));
    else if (enters_loop(walker, node))
        *result = datum_bool(true);
    else
        return false;
    return true;
}

static bool has_exit(const Node *branch) {
    for (const Node *node = branch; node; node = node_walk_outside_functions(node, branch))
        if (node->kind == NODE_RETURN || node->kind == NODE_CONTINUE || node->kind == NODE_BREAK)
            return true;
    return false;
}

static bool comes_before_trigger(const Walker *walker, const Node *node) {
    for (; node->parent && node->kind != NODE_FUNCTION; node = node->parent) {
        if (node->parent->kind != NODE_BLOCK)
            continue;
        for (const Node *later = node->next; later; later = later->next)
            if (is_on_way_to_trigger(walker, later))
                return true;
    }
    return false;
}

bool trigger_picks_branch(const Walker *walker, const Node *node, bool *holds) {
    const Node *then = node->first->next, *otherwise = then->next;
    if (walker->game->trigger.phase != TRIGGER_IS_DUE)
        return false;
    if (is_on_way_to_trigger(walker, then) || is_on_way_to_trigger(walker, otherwise)) {
        *holds = is_on_way_to_trigger(walker, then);
        return true;
    }
    *holds = has_exit(otherwise);
    return has_exit(then) != *holds && comes_before_trigger(walker, node);
}

// The press that a wall jump needs would also reach an air jump, since there is no wall.
bool trigger_skips(const Walker *walker, const Node *statement) {
    const Trigger *trigger = walker->game->scenario.trigger;
    const TriggerProgress *progress = &walker->game->trigger;
    if (progress->phase == TRIGGER_WAITS || !trigger->statement || !trigger->is_by_button)
        return false;
    if (statement->marks & MARK_TO_MOTION)
        return false;
    if (!(statement->marks & MARK_MAY_LAUNCH) || walker->frame > progress->due_frame + 1)
        return false;
    if (statement == trigger->statement)
        return progress->phase == TRIGGER_IS_DUE && trigger->hop_count > 0 &&
               !progress->has_made_call;
    return statement->parent != trigger->statement->parent;
}

// The flight is measured from here, so what the frame has moved so far does not count.
static void fire(Walker *walker, int slot, Datum *value) {
    Game *game = walker->game;
    Motion *motion = &game->motion;
    const Node *statement = game->scenario.trigger->statement;
    game->trigger.phase = TRIGGER_HAS_FIRED;
    game->trigger.adds_to_speed =
        slot_at(&walker->heap, slot)->value.number != 0 && number_is_from_launch(walker, *value);
    record_launch(walker, slot, value);
    if (statement)
        motion->launch = statement;
    motion->risen = motion->moved = motion->move_count = motion->across[0] = motion->across[1] = 0;
}

// The statement may set a copy of the speed, or add a force, which a later write then applies.
static bool may_apply_trigger(const Walker *walker) {
    const Node *statement = walker->game->scenario.trigger->statement;
    if (!statement || walker->statement == statement)
        return true;
    if ((walker->statement->marks & MARK_MAY_LAUNCH) &&
        walker->statement->parent != statement->parent)
        return false;
    return statement->kind == NODE_CALL || walker->game->trigger.has_set_copy;
}

bool trigger_takes_write(Walker *walker, int slot, Datum *value) {
    Game *game = walker->game;
    if (game->trigger.phase != TRIGGER_IS_REACHED)
        return false;
    const Node *statement = game->scenario.trigger->statement;
    const bool is_own = walker->statement == statement;
    game->trigger.has_set_copy |= is_own && !is_persistent(walker, slot);
    if (slot != game->motion.speed)
        return false;
    if (is_own && value->kind != DATUM_NUMBER) {
        game->trigger.phase = TRIGGER_HAS_FAILED;
        // A component such as y names too many things to be looked up.
        const bool is_named = value->text && strlen(value->text) > 1;
        game->trigger.unknown = is_named ? value->text : statement_subject(statement);
        request_lookup(walker, is_named ? value->text : NULL);
        return true;
    }
    const double before = slot_at(&walker->heap, slot)->value.number * game->rise_sign;
    const double after = value->number * game->rise_sign;
    if (value->kind == DATUM_NUMBER && after > 0 && after > before && may_apply_trigger(walker)) {
        fire(walker, slot, value);
        return true;
    }
    if (is_own && statement->kind == NODE_ASSIGN)
        game->trigger.phase = TRIGGER_HAS_FAILED;
    return false;
}

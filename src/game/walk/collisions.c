// Answers ground and collision tests: the player stands until the first move up, and then touches
// nothing.
#include "game/idioms/idiom.h"

bool is_on_ground(const Walker *walker) {
    return walker->motion.lift_off_frame < 0;
}

bool is_before_press(const Walker *walker) {
    return walker->frame < walker->scenario.press;
}

bool is_launch_due(const Walker *walker) {
    return !is_before_press(walker) && !walker->motion.launch && is_on_ground(walker);
}

// Whether the statement sets a flag from is_on_floor(). Such a flag may lag a frame behind the
// move, so sense_flag leaves it as the game sets it.
bool is_set_from_floor_test(const Node *statement) {
    const Node *test = statement->kind == NODE_ASSIGN ? statement->first->next : NULL;
    const Node *condition = node_enclosing(statement, NODE_IF);
    test = test && test->kind != NODE_CALL && condition ? condition->first : test;
    return node_is(test, NODE_CALL) && symbol_is(symbol_folded(node_last_name(test)), "isonfloor");
}

// Reads a flag such as on_ground, first updating it as the game's collision code would, since that
// code is not followed.
Datum sense_flag(Walker *walker, int slot) {
    Slot *flag = slot_at(&walker->heap, slot);
    unsigned words = words_of(flag->name);
    Datum value = flag->value;
    bool is_ground =
        (words & WORD_ON_GROUND) || symbol_among(symbol_folded(flag->name), "ground floor below");
    bool is_flag = value.kind == DATUM_BOOL ||
                   ((words & (WORD_ON_GROUND | WORD_AIR)) &&
                    ((value.kind == DATUM_NUMBER && (value.number == 0 || value.number == 1)) ||
                     value.kind == DATUM_NIL));
    if (walker->frame < 0 || !is_flag || flag->is_from_floor_test ||
        (words & (WORD_QUANTITY | WORD_PAST | WORD_SPEED | WORD_INPUT)) ||
        ((words & WORD_SPECIAL) && !(words & WORD_IN_AIR)) ||
        object_at(&walker->heap, flag->owner)->kind == OBJECT_SCOPE)
        return value;
    bool has_flown = !is_on_ground(walker) && walker->frame > walker->motion.lift_off_frame;
    bool is_standing = is_on_ground(walker) && !walker->motion.launch;
    if (is_ground && (has_flown || is_standing))
        flag->value = datum_bool(is_standing);
    else if ((words & WORD_AIR) &&
             (is_before_press(walker) ||
              ((words & WORD_IN_AIR) && (has_flown || (is_standing && !walker->route->is_flag)))))
        flag->value = datum_bool(has_flown);
    return flag->value;
}

// Whether an argument is a point below the player, such as "y + 1".
static bool looks_below(const Walker *walker, const Call *call) {
    const Motion *motion = &walker->motion;
    for (int i = 0; i < call->count; i++) {
        if (motion->position && call->argument[i].height_kind == HEIGHT_ABSOLUTE &&
            (call->argument[i].number - slot_at(&walker->heap, motion->position)->value.number) *
                    motion->up <
                0 &&
            walker_has_syntax(walker, SYNTAX_GML))
            return true;
        const Node *node = call->argument_node[i];
        if (node_is(node, NODE_BINARY) && node->operation == OP_ADD &&
            (words_in(node->first) & WORD_VERTICAL) && !(words_in(node->first->next) & WORD_SPEED))
            return true;
    }
    return false;
}

// Answers a call that asks about the ground or a wall. False if it asks something else.
bool answer_collision_call(Walker *walker, const Call *call, bool is_defined, Datum *result) {
    unsigned name_words = words_of(call->node ? node_last_name(call->node) : call->name);
    unsigned call_words = call->node ? words_in(call->node) : name_words;
    bool is_ground_test =
        (name_words & WORD_ON_GROUND) ||
        symbol_among(call->name, "checkbottom collidebottom touchesbottom") ||
        ((name_words & WORD_GROUND) &&
         !(name_words & (WORD_SPEED | WORD_INPUT | WORD_VERTICAL | WORD_POSITION | WORD_UPDATE)) &&
         (!(name_words & WORD_QUANTITY) || strstr(call->name, "check")) &&
         !symbol_among(call->name, "floor floori floorf floortoint down") &&
         strncmp(call->name, "get", 3) != 0);
    bool is_moving = false;
    for (int i = 0; i < call->count; i++)
        is_moving |=
            number_is_from_launch(walker, is_vector(walker, call->argument[i])
                                              ? heap_get(&walker->heap, call->argument[i].id, "y")
                                              : call->argument[i]);
    if (walker->frame < 0 && is_defined && !(name_words & WORD_ON_GROUND))
        return false;
    if (is_ground_test && !(name_words & (WORD_SPECIAL | WORD_PAST | WORD_JUMP))) {
        *result = datum_bool(is_on_ground(walker) && !is_moving);
        return true;
    }
    // The player is assumed to be alive, unhurt and away from walls and ladders.
    if (is_defined && walker->frame >= 0 && (name_words & WORD_SPECIAL) &&
        !(name_words & (WORD_JUMP | WORD_INPUT | WORD_AIR | WORD_GROUND | WORD_GRAVITY)) &&
        strncmp(call->name, "is", 2) == 0 && !strstr(call->name, "not")) {
        *result = datum_bool(false);
        return true;
    }
    if (!(name_words & WORD_COLLISION) || (name_words & (WORD_UPDATE | WORD_SET_UP)) ||
        (is_defined && (strstr(call->name, "resolve") || strstr(call->name, "handle") ||
                        strstr(call->name, "get"))))
        return false;
    bool is_special = (call_words & WORD_ENEMY) ||
                      ((call_words & WORD_SPECIAL) && !looks_below(walker, call)) ||
                      (call->count > 2 && words_have(call_argument_name(call, 2), WORD_SPECIAL) &&
                       !strstr(symbol_folded(call_argument_name(call, 2)), "wall"));
    bool asks_for_ground =
        looks_below(walker, call) ||
        ((call_words & (WORD_GROUND | WORD_ON_GROUND)) && !(is_defined && walker->motion.launch));
    if (!is_on_ground(walker) || is_moving || is_special || !asks_for_ground) {
        *result = (Datum){.kind = DATUM_UNKNOWN,
                          .likely_truth = -1,
                          .flags = DATUM_DEPENDS_ON_LEVEL,
                          .text = node_last_name(call->node)};
        if (walker_has_syntax(walker, SYNTAX_GML))
            *result = strstr(call->name, "meeting") || is_defined ? datum_bool(false) : datum_nil();
    } else {
        *result = datum_bool(true);
    }
    return true;
}

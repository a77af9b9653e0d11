// Recording each choice, and applying the assumptions that settle it.
#include "game/guess/guess.h"

#include "io/path.h"

#include <math.h>
#include <stdlib.h>

// NULL if there is no assumption for it.
static Symbol assumed_value(Record *record, Symbol name) {
    if (!name)
        return NULL;
    Symbol value = assumptions_find(record->tried, name);
    if (value) {
        map_set(&record->reached, name, 0, 1);
        return value;
    }
    value = assumptions_find(record->given, name);
    if (value)
        map_set(&record->used, name, 0, 1);
    if (!value && record->uses_granted)
        value = assumptions_find(&record->granted, name);
    if (!value && (record->run & RUN_RUNNING) && record->for_run.name == name)
        value = record->for_run.value;
    return value;
}

static bool is_named_value(const Node *node) {
    if (node->kind == NODE_CALL)
        return !node_is(node->parent, NODE_BLOCK);
    const bool is_callee = node_is(node->parent, NODE_CALL) && node->parent->first == node;
    return (node->kind == NODE_NAME || node->kind == NODE_MEMBER) && !is_callee;
}

// An assumed number belongs to no file, so a write leaves it alone.
bool guess_assumed(Walker *walker, const Node *node, Datum *result) {
    if (trigger_answers(walker, node, result))
        return true;
    Symbol name = is_named_value(node) ? node_last_name(node) : NULL;
    Symbol value = assumed_value(walker->game->record, name);
    if (!value || symbol_among(value, "guess code"))
        return false;
    if (symbol_among(value, "true false"))
        *result = datum_bool(symbol_is(value, "true"));
    else
        *result = number_constant(walker, strtod(value, NULL));
    return true;
}

Datum guess_assumed_number(Walker *walker, Symbol name) {
    Symbol value = assumed_value(walker->game->record, name);
    if (!value || symbol_among(value, "true false guess code"))
        return datum_unknown(name);
    return number_constant(walker, strtod(value, NULL));
}

static Symbol line_name(Walker *walker, const Node *node) {
    Record *record = walker->game->record;
    if (!map_get(&record->lines, node, 0)) {
        const char *file = path_name(walker->codebase->files.items[node->file].path);
        LIST_ADD(record->line_names, symbol_printf("%s:%d", file, node->line));
        map_set(&record->lines, node, 0, record->line_names.count);
    }
    return record->line_names.items[map_get(&record->lines, node, 0) - 1];
}

// Every jump starts from the end of the first frames. So a choice that may have changed a variable
// in them counts as part of set-up, and any other is recorded when it is made again.
static void record_choice(Walker *walker, Choice choice, bool may_last) {
    Record *record = walker->game->record;
    unsigned run = record->run;
    if (run == RUN_FIRST_FRAMES)
        run = may_last ? RUN_SET_UP : 0;
    const bool awaits_trigger =
        walker->game->scenario.trigger && walker->game->trigger.phase == TRIGGER_WAITS;
    if (record->tried || run == 0 || awaits_trigger)
        return;
    if (!map_get(&record->choice_of_name, choice.name, 0)) {
        LIST_ADD(record->choices, choice);
        map_set(&record->choice_of_name, choice.name, 0, record->choices.count);
    }
    record->choices.items[map_get(&record->choice_of_name, choice.name, 0) - 1].runs |= run;
}

// 1 if the name is an operand of the condition's "and"s and "or"s, -1 if it is a negated one, and 0
// if it is not one.
static int sign_in(const Node *condition, Symbol name) {
    if (condition->kind == NODE_CAST)
        return sign_in(condition->first, name);
    if (condition->kind == NODE_UNARY && condition->operation == OP_NOT)
        return -sign_in(condition->first, name);
    if (condition->operation == OP_AND || condition->operation == OP_OR) {
        const int sign = sign_in(condition->first, name);
        return sign != 0 ? sign : sign_in(condition->first->next, name);
    }
    return name && is_named_value(condition) && node_last_name(condition) == name;
}

bool choose_truth(Walker *walker, const Node *condition, Symbol unknown, bool likely) {
    Record *record = walker->game->record;
    Symbol line = line_name(walker, condition), assumed = assumed_value(record, line);
    if (symbol_among(assumed, "true false"))
        return symbol_is(assumed, "true");
    const int sign = sign_in(condition, unknown);
    const bool taken = sign < 0 ? !likely : likely;
    record_choice(walker,
                  (Choice){.node = condition,
                           .name = sign != 0 ? unknown : line,
                           .taken = symbol_from(taken ? "true" : "false"),
                           .other = symbol_from(taken ? "false" : "true")},
                  likely);
    return likely;
}

bool choose_to_overrule(Walker *walker, const Node *node, Symbol name, const char *reason) {
    Record *record = walker->game->record;
    const bool is_of_variable = name != NULL;
    if (!is_of_variable)
        name = line_name(walker, node);
    Symbol assumed = assumed_value(record, name);
    if (assumed)
        return !symbol_is(assumed, "code");
    record_choice(walker,
                  (Choice){node, name, symbol_from("guess"), symbol_from("code"), reason, 0},
                  is_of_variable);
    return true;
}

double choose_probe_reach(Walker *walker, const Node *test, double radius) {
    Symbol name = symbol_from(GROUND_PROBE), assumed = assumed_value(walker->game->record, name);
    if (assumed)
        return strtod(assumed, NULL);
    record_choice(walker,
                  (Choice){.node = test,
                           .name = name,
                           .taken = symbol_from("0"),
                           .other = symbol_printf("%.4g", radius)},
                  false);
    return 0;
}

// A project that names no version gets today's pygame.
bool choose_rect_rounding(Walker *walker, RectRule named) {
    Symbol name = symbol_from(RECT_ROUNDING), assumed = assumed_value(walker->game->record, name);
    if (assumed)
        return symbol_is(assumed, "true");
    if (named != RECT_UNNAMED)
        return named == RECT_ROUNDS;
    record_choice(walker,
                  (Choice){.node = walker->statement,
                           .name = name,
                           .taken = symbol_from("true"),
                           .other = symbol_from("false")},
                  false);
    return true;
}

void note_gates(Walker *walker, Node *test, bool wanted) {
    const unsigned about_jump = WORD_JUMP | WORD_GROUND | WORD_AIR | WORD_SPECIAL;
    Assumptions *granted = &walker->game->record->granted;
    const bool equals_false =
        test->operation == OP_EQUAL && symbol_is(test->first->next->name, "false");
    if (test->kind == NODE_CAST || test->operation == OP_NOT || equals_false) {
        note_gates(walker, test->first, wanted == (test->kind == NODE_CAST));
    } else if (test->kind == NODE_BINARY && test->operation == (wanted ? OP_AND : OP_OR)) {
        note_gates(walker, test->first, wanted);
        note_gates(walker, test->first->next, wanted);
    } else if (wanted && (test->kind == NODE_NAME || test->kind == NODE_MEMBER)) {
        const bool is_gate = (words_of(test->name) & (WORD_ENABLING | about_jump)) == WORD_ENABLING;
        if (is_gate && !assumptions_find(granted, test->name) &&
            truth_of(walker, evaluate(walker, test)) < 0)
            LIST_ADD(*granted, (Assumption){test->name, symbol_from("true")});
    }
}

#include "game/guess/statements.h"

#include "game/guess/words.h"

// Folded names of the engines' calls that give a body a speed.
static const char LAUNCHING_CALLS[] =
    "setvelocity setvelocityy setlinearvelocity addforce addforcey addrelativeforce applyforce "
    "applyimpulse applycentralimpulse applylinearimpulse applyforcetocenter setaxisvelocity "
    "applylinearimpulsetocenter applyimpulseatlocalpoint applyimpulseatworldpoint motionadd "
    "physicsapplyimpulse applycentralforce";

static bool is_axis(const Node *target, const char *names, double index) {
    const Node *key = target->kind == NODE_INDEX ? target->first->next : NULL;
    return symbol_among(node_last_name(target), names) ||
           (key && key->kind == NODE_NUMBER && key->number == index);
}

static Symbol target_subject(const Node *target);

// In "dx, dy = 0, 5" the first vertical name, or else the first.
static Symbol tuple_subject(const Node *tuple) {
    Symbol first = NULL;
    for (const Node *item = tuple->first; item; item = item->next) {
        Symbol subject = target_subject(item);
        if (words_have(subject, WORD_VERTICAL))
            return subject;
        if (!first)
            first = subject;
    }
    return first;
}

// What has the target as its y; NULL if the target is no y.
static Symbol holder_of_y(const Node *target) {
    if (!target->first || !(is_axis(target, "y Y", 1) || is_axis(target, "y", 2)))
        return NULL;
    Symbol holder = node_last_name(target->first);
    if (holder || target->first->kind != NODE_INDEX)
        return holder;
    // velocity[entity].y
    holder = node_last_name(target->first->first);
    return words_have(holder, WORD_SPEED | WORD_POSITION) ? holder : NULL;
}

// In "bird.y += bird.dy", bird is an object, not a vector.
static bool is_object(Symbol holder, const Node *target) {
    if (symbol_among(holder, "self this") || words_have(holder, WORD_PLAYER))
        return true;
    if (target->parent->kind != NODE_ASSIGN || words_have(holder, WORD_POSITION))
        return false;
    for (const Node *node = target->next; node; node = node_walk(node, target->next))
        if (node->kind == NODE_MEMBER && words_have(node->name, WORD_SPEED) &&
            node->first->name == holder)
            return true;
    return false;
}

static Symbol target_subject(const Node *target) {
    if (target->kind == NODE_CAST)
        return target_subject(target->first);
    if (target->kind == NODE_LIST)
        return tuple_subject(target);
    if (target->kind != NODE_NAME && target->kind != NODE_MEMBER && target->kind != NODE_INDEX)
        return NULL;
    Symbol name = node_last_name(target);
    const unsigned axes = words_of(name) & (WORD_HORIZONTAL | WORD_VERTICAL);
    if (is_axis(target, "x X z Z", 0) || axes == WORD_HORIZONTAL)
        return NULL;
    Symbol holder = holder_of_y(target);
    if (holder && (words_have(holder, WORD_SPEED) || !is_object(holder, target)))
        return holder;
    return name;
}

Symbol statement_subject(const Node *statement) {
    if (statement->kind == NODE_ASSIGN)
        return target_subject(statement->first);
    if (statement->kind != NODE_CALL)
        return NULL;
    Symbol name = symbol_folded(node_last_name(statement));
    if (symbol_among(name, LAUNCHING_CALLS))
        return symbol_from("velocity");
    if (statement->first->kind != NODE_MEMBER || !symbol_among(name, "add set sety"))
        return NULL;
    // velocity.add(0, 1)
    Symbol receiver = node_last_name(statement->first->first);
    return words_have(receiver, WORD_SPEED) ? receiver : NULL;
}

static bool contains(const Node *whole, const Node *part) {
    for (const Node *node = whole; node; node = node_walk(node, whole))
        if (nodes_match(node, part))
            return true;
    return false;
}

// In "v = Vector(v.x, 9)" only the x is kept, so only the y counts.
static const Node *vertical_part(const Node *value) {
    Symbol name = symbol_folded(node_last_name(value));
    if (node_child_count(value) < 2 || (name && strncmp(name, "vec", 3) != 0))
        return value;
    if (value->kind == NODE_CALL)
        return node_child(value, 2);
    return value->kind == NODE_TABLE ? node_child(value, 1) : value;
}

bool statement_accumulates(const Node *statement) {
    if (statement->kind != NODE_ASSIGN)
        return symbol_is(node_last_name(statement), "add");
    if (statement->operation != OP_NONE)
        return statement->operation == OP_ADD || statement->operation == OP_SUBTRACT;
    const Node *target = statement->first, *value = target->next;
    if (target->kind == NODE_LIST && target->first)
        target = target->first;
    if (value->kind == NODE_CALL && symbol_is(node_last_name(value), "with"))
        return value->first->next &&
               node_mentions(value->first->next, statement_subject(statement));
    value = vertical_part(value);
    return value && contains(value, target);
}

Symbol statement_accumulated(const Node *node) {
    Symbol subject = node->kind == NODE_ASSIGN ? statement_subject(node) : NULL;
    return subject && statement_accumulates(node) ? subject : NULL;
}

static bool is_zero(const Node *value) {
    if (node_is(value, NODE_PAIR))
        return is_zero(value->first);
    if (node_is(value, NODE_NUMBER))
        return value->number == 0;
    return value && symbol_among(symbol_folded(node_last_name(value)), "zero false nil null none");
}

bool statement_sets_zero(const Node *statement) {
    if (!statement->first)
        return false;
    const Node *value = statement->first->next;
    if (statement->kind == NODE_CALL)
        return is_zero(node_child(statement, node_child_count(statement) - 1));
    if (statement->kind != NODE_ASSIGN || statement->operation != OP_NONE)
        return false;
    if (statement->first->kind == NODE_LIST && value->kind == NODE_LIST)
        return is_zero(value->first) && is_zero(node_child(value, 1));
    if (value->kind == NODE_CALL && value->first->next)
        return is_zero(node_child(value, 2));
    if (value->kind == NODE_LIST || value->kind == NODE_TABLE)
        return is_zero(node_child(value, 1));
    return is_zero(value);
}

bool statement_stops(const Node *statement, Symbol speed) {
    if (statement->kind == NODE_ASSIGN && statement->first->kind == NODE_LIST)
        return node_mentions(statement->first, speed) && statement_sets_zero(statement);
    return statement_subject(statement) == speed && statement_sets_zero(statement);
}

bool statement_sets_height(const Node *statement) {
    Symbol subject = statement->kind == NODE_ASSIGN ? statement_subject(statement) : NULL;
    return words_name_height(subject) ||
           (words_of(subject) & (WORD_POSITION | WORD_SPEED | WORD_PAST)) == WORD_POSITION;
}

unsigned words_required_by(const Node *condition) {
    if (condition->kind == NODE_CAST)
        return words_required_by(condition->first);
    if (condition->kind == NODE_BINARY && condition->operation == OP_AND)
        return words_required_by(condition->first) | words_required_by(condition->first->next);
    if (condition->kind == NODE_BINARY && condition->operation == OP_OR) {
        unsigned left = words_required_by(condition->first),
                 right = words_required_by(condition->first->next);
        return ((left | right) & ~(unsigned)WORD_SPECIAL) | (left & right);
    }
    bool is_negated = condition->operation == OP_NOT || condition->operation == OP_NOT_EQUAL ||
                      (condition->operation == OP_EQUAL && is_zero(condition->first->next));
    return words_in(condition) & (is_negated ? ~(unsigned)(WORD_SPECIAL | WORD_ON_GROUND) : ~0U);
}

unsigned words_of_guards(const Node *node) {
    unsigned words = 0;
    for (; node->parent && node->kind != NODE_FUNCTION; node = node->parent) {
        const Node *test = node->parent->first;
        if (node->parent->kind == NODE_IF && node == test->next)
            words |= words_required_by(test);
        else if (node->parent->kind == NODE_CASE && node != test)
            words |= words_in(test);
    }
    return words;
}

unsigned words_of_routine(const Node *node) {
    const Node *function = node_enclosing(node, NODE_FUNCTION);
    return function ? words_of(function_name(function)) : 0;
}

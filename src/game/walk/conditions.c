// Evaluates conditions, and chooses a branch when a condition is unknown.
#include "game/statements.h"
#include "game/walk/walker.h"

// Scores for choosing a branch when its condition is unknown; the higher one is taken. They are
// judgements, and matter only relative to each other.
enum {
    SCORE_LAUNCH_DUE = 100,     // leads to the launch when it is due, which outweighs all else
    SCORE_MOTION = 20,          // leads to gravity or the move
    SCORE_LAUNCH_NOT_DUE = -30, // would launch before the press, or a second time
    SCORE_STOPS = -20,          // would land or stop the player
    SCORE_SETS_SPEED = -10,     // would change the speed in a collision
    WEIGHT_LEAN = 25,           // a likely value, as for "ladder" or "dead", outweighs SCORE_MOTION
    WEIGHT_LEVEL_LEAN = 1       // a likely value that depends on the level only breaks ties
};

int truth_of(const Walker *walker, Datum datum) {
    switch (datum.kind) {
    case DATUM_BOOL:
        return datum.number != 0 ? 1 : -1;
    case DATUM_NUMBER:
        return walker_has_syntax(walker, SYNTAX_LUA) ||
                       (walker_has_syntax(walker, SYNTAX_GML) ? datum.number > 0.5
                                                              : datum.number != 0)
                   ? 1
                   : -1;
    case DATUM_TEXT:
        return *datum.text || walker_has_syntax(walker, SYNTAX_LUA) ? 1 : -1;
    case DATUM_OBJECT:
        if (walker_has_syntax(walker, SYNTAX_INDENTS) &&
            object_at(&walker->heap, datum.id)->kind == OBJECT_LIST)
            return list_length(&walker->heap, datum.id) > 0 ? 1 : -1;
        if (is_vector(walker, datum))
            return heap_get(&walker->heap, datum.id, "x").number != 0 ||
                           heap_get(&walker->heap, datum.id, "y").number != 0 ||
                           !walker_has_syntax(walker, SYNTAX_INDENTS)
                       ? 1
                       : -1;
        return 1;
    case DATUM_KEY:
        return walker->frame < walker->scenario.release ? 1 : -1;
    case DATUM_UNKNOWN:
        return 0;
    default:
        return -1;
    }
}

// Converts to a bool, or to an unknown whose likely value is guessed from its name.
Datum as_condition(Walker *walker, Datum datum) {
    int truth = truth_of(walker, datum);
    if (truth != 0) {
        Datum result = datum_bool(truth > 0);
        result.text = datum.kind == DATUM_BOOL ? datum.text : NULL;
        return result;
    }
    unsigned words = words_of(datum.text);
    Datum result = {.kind = DATUM_UNKNOWN,
                    .likely_truth = datum.likely_truth,
                    .flags = datum.flags & DATUM_DEPENDS_ON_LEVEL};
    if (datum.likely_truth != 0 || (datum.flags & DATUM_DEPENDS_ON_LEVEL))
        return result;
    bool has_fields = object_at(&walker->heap, datum.id)->first_slot != 0;
    if ((words & WORD_SPECIAL) ||
        (words & WORD_INPUT && !has_fields && words & (WORD_HORIZONTAL | WORD_QUANTITY)))
        result.likely_truth = -1;
    else if ((words & WORD_ON_GROUND) || (words & (WORD_GROUND | WORD_QUANTITY)) == WORD_GROUND)
        return datum_bool(is_on_ground(walker));
    else if (words & WORD_AIR)
        return datum_bool(!is_on_ground(walker));
    else if (words & WORD_COLLISION)
        result =
            (Datum){.kind = DATUM_UNKNOWN, .likely_truth = -1, .flags = DATUM_DEPENDS_ON_LEVEL};
    else if (words & WORD_ENABLING || (has_fields && !(datum.flags & DATUM_IS_MISSING)))
        result.likely_truth = 1;
    else if (datum.flags & DATUM_IS_MISSING)
        result.likely_truth = walker_has_syntax(walker, SYNTAX_IMPLICIT_THIS) &&
                                      !walker_has_syntax(walker, SYNTAX_GML)
                                  ? 1
                                  : -1;
    else
        result.text = datum.text;
    return result;
}

// "speed or 5" gives a default to what is missing.
static Datum with_default(Walker *walker, const Node *node, Datum unknown, Datum otherwise) {
    if (otherwise.kind == DATUM_NUMBER && !(unknown.flags & DATUM_IS_MISSING)) {
        otherwise =
            number_guessed(walker, otherwise, node,
                           "%s was not found, so the default beside it is used", unknown.text);
    }
    return otherwise;
}

Datum walk_logic(Walker *walker, const Node *node) {
    Datum left = evaluate(walker, node->first);
    if (node->operation == OP_IF_NULL) {
        bool is_null = left.kind == DATUM_NIL || left.kind == DATUM_UNKNOWN;
        Datum otherwise = is_null ? evaluate(walker, node->first->next) : left;
        return left.kind == DATUM_UNKNOWN ? with_default(walker, node, left, otherwise) : otherwise;
    }
    int short_circuit = node->operation == OP_OR ? 1 : -1;
    Datum first = as_condition(walker, left);
    if (truth_of(walker, first) == short_circuit)
        return left.kind == DATUM_UNKNOWN ? first : left;
    Datum right = evaluate(walker, node->first->next);
    if (first.kind == DATUM_BOOL)
        return right;
    if (right.kind != DATUM_BOOL && right.kind != DATUM_UNKNOWN && right.kind != DATUM_NIL &&
        !node_is(node->parent, NODE_IF))
        return short_circuit > 0        ? with_default(walker, node, left, right)
               : first.likely_truth > 0 ? right
                                        : first;
    Datum second = as_condition(walker, right);
    if (second.kind == DATUM_BOOL)
        return truth_of(walker, second) == short_circuit ? second : first;
    Datum both = first.likely_truth == short_circuit    ? first
                 : second.likely_truth == short_circuit ? second
                 : first.likely_truth == 0              ? first
                                                        : second;
    both.flags |= (first.flags | second.flags) & DATUM_DEPENDS_ON_LEVEL;
    return both;
}

static void mark_branch(const Walker *walker, Node *branch) {
    branch->marks |= MARK_SEARCHED;
    for (const Node *node = branch; node; node = node_walk(node, branch)) {
        Symbol subject = statement_subject(node);
        bool is_speed = subject && (subject == walker->route->speed ||
                                    subject == slot_at(&walker->heap, walker->motion.speed)->name);
        bool lands = node->kind == NODE_ASSIGN && words_have(subject, WORD_ON_GROUND) &&
                     symbol_is(symbol_folded(node->first->next->name), "true");
        bool is_placed = statement_sets_height(node) && !statement_accumulates(node) &&
                         !(node->marks & MARK_MOVE);
        if (lands || is_placed || (is_speed && statement_sets_zero(node)) ||
            (node->kind == NODE_CALL &&
             symbol_among(symbol_folded(node_last_name(node)), "land onland landed")))
            branch->marks |= MARK_STOPS;
        else if (is_speed)
            branch->marks |= MARK_SETS_SPEED;
        if (node->kind == NODE_RETURN || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
            branch->marks |= MARK_EXITS;
    }
}

// How well a branch suits a jump that hits nothing.
static int branch_score(const Walker *walker, Node *branch, bool depends_on_level) {
    if (!branch)
        return 0;
    if (!(branch->marks & MARK_SEARCHED))
        mark_branch(walker, branch);
    unsigned marks = branch->marks;
    bool is_standing = is_on_ground(walker) && depends_on_level;
    if ((marks & MARK_TO_LAUNCH) && is_launch_due(walker))
        return SCORE_LAUNCH_DUE;
    if (depends_on_level && (marks & MARK_CALLS) && walker->motion.launch)
        return 0;
    if (marks & MARK_TO_MOTION)
        return is_standing && !(marks & MARK_HAS_MOVE) ? 0 : SCORE_MOTION;
    if (marks & MARK_TO_LAUNCH)
        return SCORE_LAUNCH_NOT_DUE;
    if (marks & MARK_STOPS)
        return is_standing && !walker->motion.launch ? 0 : SCORE_STOPS;
    return depends_on_level && (marks & MARK_SETS_SPEED) ? SCORE_SETS_SPEED : 0;
}

static bool is_lone_if(const Node *branch) {
    return node_is(branch, NODE_IF) ||
           (node_is(branch, NODE_BLOCK) && node_is(branch->first, NODE_IF) && !branch->first->next);
}

static bool decide_unknown(Walker *walker, const Node *node, Datum test) {
    Node *then = node->first->next, *otherwise = then->next;
    bool depends_on_level = test.flags & DATUM_DEPENDS_ON_LEVEL;
    if (test.likely_truth == 0 && (words_required_by(node->first) & WORD_SPECIAL))
        test.likely_truth = -1;
    int then_score = branch_score(walker, then, depends_on_level),
        else_score = branch_score(walker, otherwise, depends_on_level);
    // An "else if" is not penalised, since its own condition may be false.
    if (else_score < 0 && is_lone_if(otherwise))
        else_score = 0;
    // When both branches set the speed, as for a running and a standing jump, take the likelier one
    // even if the launch is in the other.
    if (test.likely_truth < 0 && !depends_on_level && (then->marks & MARK_TO_LAUNCH) && otherwise &&
        (otherwise->marks & (MARK_SETS_SPEED | MARK_STOPS | MARKS_OF_ROUTE)) == MARK_SETS_SPEED &&
        then == walker->route->launch->parent && !is_lone_if(otherwise) &&
        !(words_in(node->first) & (WORD_JUMP | WORD_INPUT | WORD_GROUND)))
        return false;
    int preference = then_score - else_score;
    int score =
        preference + test.likely_truth * (depends_on_level ? WEIGHT_LEVEL_LEAN : WEIGHT_LEAN);
    unsigned marks = then->marks | (otherwise ? otherwise->marks : 0);
    if (depends_on_level) {
        walker->level_guesses++;
        // With no other evidence, a test of position is taken as a test for a wall that is not
        // there.
        if (preference == 0 && !(marks & (MARK_TO_MOTION | MARK_STOPS)))
            return walker->motion.launch && test.likely_truth > 0 &&
                   (node->first->operation == OP_NOT ||
                    (node->first->operation == OP_EQUAL &&
                     symbol_among(node->first->first->next->name, "null nil None")));
    } else if (test.likely_truth == 0 && !is_on_ground(walker) && (marks & MARK_SETS_SPEED) &&
               !(marks & MARKS_OF_ROUTE) && !walker->motion.guess) {
        walker->motion.guess = walker_guess(
            walker, node,
            "could not tell whether %s holds during the jump, and it changes the speed", test.text);
    }
    return score > 0 || (score == 0 && otherwise && (otherwise->marks & MARK_EXITS) &&
                         !(then->marks & MARK_EXITS));
}

// Sets the jump or input flags that `test` needs in order to equal `wanted`, as an input handler
// would have, so that later statements see them too.
static void assume(Walker *walker, Node *test, bool wanted) {
    if (test->kind == NODE_CAST || (test->kind == NODE_UNARY && test->operation == OP_NOT)) {
        assume(walker, test->first, wanted == (test->kind == NODE_CAST));
    } else if (test->kind == NODE_BINARY && test->operation == (wanted ? OP_AND : OP_OR)) {
        assume(walker, test->first, wanted);
        assume(walker, test->first->next, wanted);
    } else if ((test->kind == NODE_NAME || test->kind == NODE_MEMBER) && wanted &&
               words_have(test->name, WORD_JUMP | WORD_INPUT)) {
        Datum value = evaluate(walker, test);
        if (value.kind == DATUM_BOOL && !value.text)
            assign(walker, test, datum_bool(true));
    }
}

static bool decide(Walker *walker, const Node *node) {
    Node *then = node->first->next, *otherwise = then->next;
    Datum test = as_condition(walker, evaluate(walker, node->first));
    bool holds = test.kind == DATUM_BOOL ? test.number != 0 : decide_unknown(walker, node, test);
    Node *taken = holds ? then : otherwise, *other = holds ? otherwise : then;
    unsigned missed = other ? other->marks & ~(taken ? taken->marks : 0) : 0;
    if ((missed & MARK_TO_LAUNCH) && is_launch_due(walker) && walker->scenario.is_forced) {
        assume(walker, node->first, !holds);
        walker->motion.forced_count += walker->frame == walker->scenario.press;
        walker->motion.is_overruled |=
            truth_of(walker, evaluate(walker, node->first)) == (holds ? 1 : -1) &&
            (walker->seen_button_count > 0 ||
             (words_in(node->first) & (WORD_GROUND | WORD_ON_GROUND | WORD_AIR)));
        return !holds;
    }
    bool is_wanted =
        (missed & MARK_TO_MOTION) || ((missed & MARK_TO_LAUNCH) && is_launch_due(walker) &&
                                      !(taken && taken->marks & MARK_TO_MOTION));
    // A condition that guards the whole frame, such as whether the player has control yet.
    bool guards_frame = !otherwise && (missed & MARKS_OF_ROUTE) == MARKS_OF_ROUTE &&
                        (words_in(node->first) &
                         (WORD_ENABLING | WORD_JUMP | WORD_GROUND | WORD_AIR)) == WORD_ENABLING;
    // As a last resort the move is reached whatever state the game is in.
    if (walker->scenario.calls_launch && (missed & MARK_HAS_MOVE) &&
        !(node->marks & MARK_GAME_STATE_TEST) && !(taken && (taken->marks & MARKS_OF_ROUTE)) &&
        !(words_in(node->first) &
          (WORD_JUMP | WORD_SPEED | WORD_GROUND | WORD_AIR | WORD_COLLISION | WORD_VERTICAL)))
        guards_frame = walker->motion.is_overruled = true;
    return ((node->marks & MARK_GAME_STATE_TEST) || guards_frame) && is_wanted ? !holds : holds;
}

Datum walk_if(Walker *walker, const Node *node) {
    Node *then = node->first->next;
    return evaluate(walker, decide(walker, node) ? then : then->next);
}

// Choosing a branch when its condition is unknown, or when it keeps the jump from being reached.
#include "game/guess/guess.h"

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

static unsigned marks_of(const Node *branch) {
    return branch ? branch->marks : 0;
}

static unsigned effect_of(const Walker *walker, const Node *node) {
    const Game *game = walker->game;
    Symbol subject = statement_subject(node);
    Symbol found_speed = slot_at(&walker->heap, game->motion.speed)->name;
    if (node->kind == NODE_RETURN || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        return MARK_EXITS;
    const bool places_player =
        statement_sets_height(node) && !statement_accumulates(node) && !(node->marks & MARK_MOVE);
    if (places_player)
        return MARK_STOPS;
    if (subject && (subject == game->route->speed || subject == found_speed))
        return statement_sets_zero(node) ? MARK_STOPS : MARK_SETS_SPEED;
    return 0;
}

// How well a branch suits a jump that hits nothing.
static int branch_score(const Walker *walker, Node *branch, bool depends_on_level) {
    if (!branch)
        return 0;
    for (const Node *node = branch; node && !(branch->marks & MARK_SEARCHED);
         node = node_walk(node, branch))
        branch->marks |= effect_of(walker, node);
    branch->marks |= MARK_SEARCHED;

    unsigned marks = branch->marks;
    bool is_standing = is_on_ground(walker) && depends_on_level;
    if ((marks & MARK_TO_LAUNCH) && is_launch_due(walker))
        return SCORE_LAUNCH_DUE;
    if (depends_on_level && (marks & MARK_CALLS) && walker->game->motion.launch)
        return 0;
    if (marks & MARK_TO_MOTION)
        return is_standing && !(marks & MARK_HAS_MOVE) ? 0 : SCORE_MOTION;
    if (marks & MARK_TO_LAUNCH)
        return SCORE_LAUNCH_NOT_DUE;
    if (marks & MARK_STOPS)
        return is_standing && !walker->game->motion.launch ? 0 : SCORE_STOPS;
    return depends_on_level && (marks & MARK_SETS_SPEED) ? SCORE_SETS_SPEED : 0;
}

static bool is_lone_if(const Node *branch) {
    if (node_is(branch, NODE_BLOCK) && branch->first && !branch->first->next)
        branch = branch->first;
    return node_is(branch, NODE_IF);
}

static bool tests_for_nothing(const Node *condition) {
    if (condition->operation == OP_EQUAL)
        return symbol_among(condition->first->next->name, "null nil None");
    return condition->operation == OP_NOT;
}

// "if (y > floor) y = floor" is where a standing player lands on every frame.
static bool keeps_player_on_floor(const Walker *walker, const Node *node) {
    const Node *test = node->first, *then = test->next;
    while (test->kind == NODE_CAST)
        test = test->first;
    if (!is_on_ground(walker) || walker->game->motion.launch || walker->game->up >= 0)
        return false;
    if (test->operation != OP_GREATER || !words_name_height(node_last_name(test->first)))
        return false;
    for (const Node *inner = then; inner; inner = node_walk(inner, then))
        if (inner->kind == NODE_ASSIGN && nodes_match(inner->first, test->first) &&
            nodes_match(inner->first->next, test->first->next))
            return true;
    return false;
}

// As in "if x < width: x += speed".
static bool holds_run(const Walker *walker, const Node *node) {
    Symbol name = slot_at(&walker->heap, walker->game->motion.run_position)->name;
    const Node *test = node->first, *first = test->next;
    while (test->kind == NODE_CAST)
        test = test->first;
    if (node_is(first, NODE_BLOCK))
        first = first->first;
    if (!name || !node_is(first, NODE_ASSIGN) || first->operation != OP_ADD)
        return false;
    return node_last_name(first->first) == name &&
           (test->operation == OP_LESS || test->operation == OP_LESS_EQUAL);
}

static bool likelier_branch(Walker *walker, const Node *node, Datum test) {
    Node *then = node->first->next, *otherwise = then->next;
    const bool depends_on_level = test.flags & DATUM_DEPENDS_ON_LEVEL;
    if (depends_on_level && keeps_player_on_floor(walker, node))
        return true;
    if (depends_on_level && holds_run(walker, node))
        return true;
    if (test.likely_truth == 0 && (words_required_by(node->first) & WORD_SPECIAL))
        test.likely_truth = -1;
    const int then_score = branch_score(walker, then, depends_on_level);
    int else_score = branch_score(walker, otherwise, depends_on_level);
    // An "else if" is not penalised, since its own condition may be false.
    if (else_score < 0 && is_lone_if(otherwise))
        else_score = 0;

    // With no other evidence, a test of position is taken as a test for a wall that is not there.
    const bool affects_jump = (then->marks | marks_of(otherwise)) & (MARK_TO_MOTION | MARK_STOPS);
    if (depends_on_level && then_score == else_score && !affects_jump)
        return walker->game->motion.launch && test.likely_truth > 0 &&
               tests_for_nothing(node->first);

    const int lean = test.likely_truth * (depends_on_level ? WEIGHT_LEVEL_LEAN : WEIGHT_LEAN);
    const int score = then_score - else_score + lean;
    if (score != 0)
        return score > 0;
    return marks_of(otherwise) & ~then->marks & MARK_EXITS;
}

// The level is no guess: the scenario says that the player touches nothing but the floor.
static bool decide_unknown(Walker *walker, const Node *node, Datum test) {
    const bool likely = likelier_branch(walker, node, test);
    if (!(test.flags & DATUM_DEPENDS_ON_LEVEL))
        return choose_truth(walker, node->first, test.text, likely);
    walker->game->level_guesses++;
    walker->game->level_branches++;
    return likely;
}

// Sets the jump or input flags that `test` needs in order to equal `wanted`, as an input handler
// would have, so that later statements see them too.
static void set_flags(Walker *walker, Node *test, bool wanted) {
    if (test->kind == NODE_CAST || (test->kind == NODE_UNARY && test->operation == OP_NOT)) {
        set_flags(walker, test->first, wanted == (test->kind == NODE_CAST));
    } else if (test->kind == NODE_BINARY && test->operation == (wanted ? OP_AND : OP_OR)) {
        set_flags(walker, test->first, wanted);
        set_flags(walker, test->first->next, wanted);
    } else if ((test->kind == NODE_NAME || test->kind == NODE_MEMBER) && wanted &&
               words_have(test->name, WORD_JUMP | WORD_INPUT)) {
        Datum value = evaluate(walker, test);
        if (value.kind == DATUM_BOOL && !value.text)
            assign(walker, test, datum_bool(true));
    }
}

static void force_launch(Walker *walker, Node *condition, bool wanted) {
    Game *game = walker->game;
    note_gates(walker, condition, wanted);
    set_flags(walker, condition, wanted);
    game->motion.forced_count += walker->frame == game->scenario.press;
    const bool is_still_unmet = truth_of(walker, evaluate(walker, condition)) == (wanted ? -1 : 1);
    const bool tests_ground = words_in(condition) & (WORD_GROUND | WORD_ON_GROUND | WORD_AIR);
    if (is_still_unmet && (game->seen_button_count > 0 || tests_ground))
        game->motion.is_overruled = true;
}

// Whether the condition guards the whole frame, such as whether the player has control yet.
static bool guards_frame(const Node *node, unsigned missed) {
    if (node->marks & MARK_GAME_STATE_TEST)
        return true;
    if (node_child(node, 2) || (missed & MARKS_OF_ROUTE) != MARKS_OF_ROUTE)
        return false;
    const unsigned words = words_in(node->first);
    return (words & WORD_ENABLING) && !(words & (WORD_JUMP | WORD_GROUND | WORD_AIR));
}

// As a last resort the move is reached whatever state the game is in.
static bool forces_move(const Walker *walker, const Node *node, unsigned taken, unsigned missed) {
    const unsigned about_jump =
        WORD_JUMP | WORD_SPEED | WORD_GROUND | WORD_AIR | WORD_COLLISION | WORD_VERTICAL;
    if (!walker->game->scenario.calls_launch || !(missed & MARK_HAS_MOVE))
        return false;
    if ((node->marks & MARK_GAME_STATE_TEST) || (taken & MARKS_OF_ROUTE))
        return false;
    return !(words_in(node->first) & about_jump);
}

static const char AS_IN_PLAY[] = "was taken the way that leads to the jump";

bool guess_branch(Walker *walker, const Node *node, Datum test) {
    const Node *then = node->first->next, *otherwise = then->next;
    bool holds;
    if (trigger_picks_branch(walker, node, &holds))
        return holds;
    holds = test.kind == DATUM_BOOL ? test.number != 0 : decide_unknown(walker, node, test);
    const unsigned taken = marks_of(holds ? then : otherwise);
    const unsigned missed = marks_of(holds ? otherwise : then) & ~taken;
    const bool misses_launch = (missed & MARK_TO_LAUNCH) && is_launch_due(walker);
    if (misses_launch && walker->game->scenario.is_forced) {
        force_launch(walker, node->first, !holds);
        return !holds;
    }
    if (!(missed & MARK_TO_MOTION) && !(misses_launch && !(taken & MARK_TO_MOTION)))
        return holds;
    if (forces_move(walker, node, taken, missed)) {
        walker->game->motion.is_overruled = true;
        return !holds;
    }
    if (guards_frame(node, missed) && choose_to_overrule(walker, node, NULL, AS_IN_PLAY))
        return !holds;
    return holds;
}

// The first arm that has one of the marks; NULL for none.
static Node *arm_with(const Node *node, unsigned marks) {
    Node *arm = node->first->next;
    while (arm && !(arm->marks & marks))
        arm = arm->next;
    return arm;
}

Node *guess_arm(Walker *walker, const Node *node, Node *matched, bool is_unsure) {
    if (is_on_way_to_trigger(walker, node) && arm_with(node, MARK_TO_TRIGGER))
        return arm_with(node, MARK_TO_TRIGGER);
    const bool is_due = is_launch_due(walker), is_gate = node->marks & MARK_GAME_STATE_TEST;
    const bool is_forced = is_due && walker->game->scenario.is_forced;
    Node *likeliest = is_unsure ? arm_with(node, is_due ? MARKS_OF_ROUTE : MARK_TO_MOTION) : NULL;
    Node *arm = likeliest ? likeliest : matched;

    unsigned required = is_gate ? MARK_TO_MOTION : 0;
    if (is_forced || (is_gate && is_due))
        required |= MARK_TO_LAUNCH;
    Node *needed = marks_of(arm) & required ? NULL : arm_with(node, required);
    if (needed && (is_forced || choose_to_overrule(walker, node, NULL, AS_IN_PLAY)))
        return needed;
    return arm;
}

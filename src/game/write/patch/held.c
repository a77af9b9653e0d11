// Turning a game's test for a press of its jump button into a test for holding it.
#include "game/engines/buttons.h"
#include "game/guess/statements.h"
#include "game/guess/words.h"
#include "game/write/patch/sites.h"

enum { MAX_CALLS = 4 }; // that are followed up from the launch

typedef struct {
    Trial *trial;
    Codebase *codebase;
    const Node *to;
    bool takes_flags; // no call of an input library was found
} Search;

// A function or a property that tests a button, and the one that is true while it is down.
static const struct {
    const char *names, *held;
} RENAMED[] = {{"GetButtonDown GetButton", "GetButton"},
               {"GetKeyDown GetKey", "GetKey"},
               {"GetMouseButtonDown GetMouseButton", "GetMouseButton"},
               {"WasPressedThisFrame WasPerformedThisFrame IsPressed", "IsPressed"},
               {"wasPressedThisFrame isPressed", "isPressed"},
               {"triggered", "IsPressed()"},
               {"btnp btn", "btn"},
               {"justDown isDown", "isDown"},
               {"keyIsDown", "keyIsDown"},
               {"is_key_pressed", "is_key_pressed"},
               {"IsKeyPressed", "IsKeyPressed"},
               {"IsKeyDown", "IsKeyDown"}};

static bool names_jump_button(const Search *search, const Node *test) {
    const Scenario *scenario = &search->trial->scenario;
    for (const Node *node = test; node; node = node_walk(node, test)) {
        const Symbol name =
            node_is(node, NODE_NUMBER) ? node_text(search->codebase, node) : node->name;
        if (!name)
            continue;
        if (name == scenario->button || button_is_in_group(name, scenario->buttons) ||
            search->trial->walker.game->guesser->use_of_button(name).is_jump)
            return true;
    }
    return false;
}

static Symbol renamed_test(const Search *search, const Node *test) {
    const Node *named = node_is(test, NODE_CALL) ? test->first : test;
    if (named == test && (!node_is(test, NODE_MEMBER) ||
                          (node_is(test->parent, NODE_CALL) && test->parent->first == test)))
        return NULL;
    for (int i = 0; i < COUNT_OF(RENAMED); i++) {
        if (!symbol_among(named->name, RENAMED[i].names) ||
            !expression_is_visible(search->codebase, test, search->to))
            continue;
        const Symbol text = node_text(search->codebase, test);
        const int before = (int)(named->end - test->start - strlen(named->name));
        return symbol_printf("%.*s%s%s", before, text, RENAMED[i].held,
                             text + (named->end - test->start));
    }
    return NULL;
}

// For "event.key == K_SPACE" and "keys[K_SPACE]" in pygame, and "key == 'space'" in LOVE.
static Symbol polled_test(const Search *search, const Node *test) {
    const CodeFile *file = &search->codebase->files.items[search->to->file];
    const Node *key = node_child(test, 1);
    if (!key ||
        !(node_is(test, NODE_INDEX) || (node_is(test, NODE_BINARY) && test->operation == OP_EQUAL)))
        return NULL;
    const Symbol text = node_text(search->codebase, key);
    if (language_has(file->language, SYNTAX_LUA) && node_is(key, NODE_STRING) &&
        node_is(test, NODE_BINARY))
        return symbol_printf("love.keyboard.isDown(%s)", text);
    if (!language_has(file->language, SYNTAX_PYTHON) || !key->name ||
        strncmp(key->name, "K_", 2) != 0)
        return NULL;
    const char *module = strstr(file->text.bytes, "import pygame as pg") ? "pg" : "pygame";
    if (!strstr(file->text.bytes, "import pygame"))
        return NULL;
    return symbol_printf("%s.key.get_pressed()[%s.%s]", module, module, key->name);
}

// NULL if it is no call of an input library.
static Symbol library_test(const Search *search, const Node *test) {
    const Symbol name = node_is(test, NODE_CALL) ? symbol_folded(node_last_name(test)) : NULL;
    const Node *argument = node_child(test, 1);
    if (argument && symbol_among(name, "isactionjustpressed isactionpressed justdown")) {
        const Symbol button = node_text(search->codebase, argument);
        if (!expression_is_visible(search->codebase, argument, search->to))
            return NULL;
        if (symbol_is(name, "justdown"))
            return symbol_printf("%s.isDown", button);
        return symbol_printf(*node_last_name(test) == 'I' ? "Input.IsActionPressed(%s)"
                                                          : "Input.is_action_pressed(%s)",
                             button);
    }
    const Symbol renamed = renamed_test(search, test);
    return renamed ? renamed : polled_test(search, test);
}

// A variable that the game's own key handlers set, such as keys.space.
static Symbol flag_test(const Search *search, const Node *test) {
    const bool is_variable =
        node_is(test, NODE_MEMBER) || node_is(test, NODE_INDEX) || node_is(test, NODE_NAME);
    if (!is_variable || !expression_is_visible(search->codebase, test, search->to))
        return NULL;
    return node_text(search->codebase, test);
}

static bool is_brackets(const Node *node) {
    return node_is(node, NODE_CAST) && !node->type && node->first;
}

static bool is_either(const Node *node) {
    return node_is(node, NODE_BINARY) && node->operation == OP_OR && node->first;
}

// Every alternative counts, or else a jump with another button would always be a tap.
static Symbol alternatives_of(const Search *search, const Node *test) {
    if (is_brackets(test))
        return alternatives_of(search, test->first);
    if (!is_either(test)) {
        const Symbol held = library_test(search, test);
        return held ? held : flag_test(search, test);
    }
    const Node *second = test->first->next;
    const Symbol left = alternatives_of(search, test->first),
                 right = alternatives_of(search, second);
    const char *either =
        script_syntax_of(search->codebase->files.items[test->file].language)->either;
    return left && right ? symbol_printf("%s %s %s", left, either, right) : NULL;
}

static bool has_other_button(const Search *search, const Node *either, const Node *side) {
    const Node *other = either->first == side ? side->next : either->first;
    for (const Node *node = other; node; node = node_walk(node, other))
        if (library_test(search, node))
            return true;
    return search->takes_flags;
}

// NULL also if the test is only a part of one alternative, as in "(a and b) or c".
static Symbol test_around(const Search *search, const Node *test) {
    const Node *whole = test;
    for (const Node *node = test; node_is(node->parent, NODE_BINARY) || is_brackets(node->parent);
         node = node->parent)
        if (is_either(node->parent) && has_other_button(search, node->parent, node))
            whole = node->parent;
    const Symbol held = alternatives_of(search, whole);
    return held && whole != test ? symbol_printf("(%s)", held) : held;
}

// The first test of the jump button in a condition, which "and" and "or" may join to others.
static const Node *find_in_condition(const Search *search, const Node *condition) {
    if (is_brackets(condition))
        return find_in_condition(search, condition->first);
    if (is_either(condition) ||
        (node_is(condition, NODE_BINARY) && condition->operation == OP_AND && condition->first)) {
        const Node *second = condition->first->next;
        const Node *left = find_in_condition(search, condition->first);
        return left ? left : find_in_condition(search, second);
    }
    if (!names_jump_button(search, condition))
        return NULL;
    return library_test(search, condition) || (search->takes_flags && flag_test(search, condition))
               ? condition
               : NULL;
}

// Those that have the function's name. `*call` is one of them.
static int count_calls(Codebase *codebase, const Node *function, const Node **call) {
    const FileSet files = codebase_mentions(codebase, function->name, NAME_USED, function->file);
    int count = 0;
    for (int i = 0; i < files.count; i++) {
        const Node *root = codebase_tree(codebase, files.file[i]);
        for (const Node *node = root; node; node = node_walk(node, root)) {
            if (node_is(node, NODE_CALL) && node_last_name(node) == function->name) {
                *call = node;
                count++;
            }
        }
    }
    return count;
}

// In the conditions that lead to the launch, up through the calls of its function.
static const Node *find_on_route(const Search *search) {
    const Node *node = search->trial->track.motion.launch;
    for (int calls = 0; node && calls < MAX_CALLS; node = node->parent) {
        const Node *test = node_is(node, NODE_IF) ? find_in_condition(search, node->first) : NULL;
        if (test)
            return test;
        if (!node_is(node, NODE_FUNCTION))
            continue;
        if (!node->name || count_calls(search->codebase, node, &node) != 1)
            break;
        calls++;
    }
    return NULL;
}

// For a game that keeps the press in a flag or a buffer. All its tests must be of one button.
static Symbol find_in_file(const Search *search) {
    const Node *root = codebase_tree(search->codebase, search->trial->track.motion.launch->file);
    Symbol held = NULL;
    for (const Node *node = root; node; node = node_walk(node, root)) {
        if (!library_test(search, node) || !names_jump_button(search, node))
            continue;
        const Symbol test = test_around(search, node);
        if (!test || (held && held != test))
            return NULL;
        held = test;
    }
    return held;
}

bool launch_follows_release(const Trial *trial) {
    const Node *node = trial->track.motion.launch;
    for (int calls = 0; calls < MAX_CALLS; calls++) {
        const Node *function = node_enclosing(node, NODE_FUNCTION);
        if (words_of_routine(node) & WORD_RELEASE)
            return true;
        if (!function || !function->name ||
            count_calls(trial->walker.codebase, function, &node) == 0)
            break;
    }
    return false;
}

Symbol held_test_find(Trial *trial, const Node *to, bool will_be_tried) {
    Search search = {trial, trial->walker.codebase, to, false};
    const Node *test = find_on_route(&search);
    if (test)
        return test_around(&search, test);
    const Node *function = node_enclosing(trial->track.motion.launch, NODE_FUNCTION);
    if (function && function->name && count_calls(search.codebase, function, &test) > 1)
        return NULL;
    const Symbol in_file = find_in_file(&search);
    if (in_file || !will_be_tried)
        return in_file;
    search.takes_flags = true;
    test = find_on_route(&search);
    return test ? test_around(&search, test) : NULL;
}

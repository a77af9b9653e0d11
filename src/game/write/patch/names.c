// What a game's scripts call the player's speed, and where those names can be used.
#include "game/write/patch/sites.h"

static const ScriptSyntax SYNTAXES[] = {
    {SYNTAX_GDSCRIPT, "# %s", "if %s:", "elif %s:", "else:", NULL, "", "and", "or", "not ", "true",
     "false", "", .declare_flag = "var %s = false", .declare_number = "var %s = 0.0"},
    {SYNTAX_PYTHON, "# %s", "if %s:", "elif %s:", "else:", NULL, "", "and", "or", "not ", "True",
     "False", "", .declare_flag = "%s = False", .declare_number = "%s = 0.0"},
    {SYNTAX_LUA, "-- %s", "if %s then", "elseif %s then", "else", "end", "", "and", "or", "not ",
     "true", "false", "", .lacks_compound_assignment = true},
    {SYNTAX_CSHARP_OR_JAVA, "// %s", "if (%s) {", "} else if (%s) {", "} else {", "}", ";", "&&",
     "||", "!", "true", "false", "f", .declare_flag = "bool %s;", .declare_number = "float %s;",
     .is_camel_case = true},
    {SYNTAX_JAVASCRIPT, "// %s", "if (%s) {", "} else if (%s) {", "} else {", "}", ";", "&&", "||",
     "!", "true", "false", "", .declare_flag = "var %s = false;", .declare_number = "var %s = 0;",
     .is_camel_case = true}};

// Any other language has braces, and gets the last row.
const ScriptSyntax *script_syntax_of(const Language *language) {
    int index = 0;
    while (index + 1 < COUNT_OF(SYNTAXES) && !language_has(language, SYNTAXES[index].trait))
        index++;
    return &SYNTAXES[index];
}

Symbol node_text(const Codebase *codebase, const Node *node) {
    return symbol_from_span(codebase->files.items[node->file].text.bytes + node->start,
                            node->end - node->start);
}

static bool is_inside(const Node *node, const Node *ancestor) {
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

static bool declares(const Node *node, Symbol name, const Language *language) {
    if (node->name != name)
        return false;
    const Node *parent = node->parent;
    if (node_is(node, NODE_DECLARE) || node_is(parent, NODE_EACH))
        return true;
    if (node_is(parent, NODE_LIST) && node_is(parent->parent, NODE_FUNCTION))
        return true;
    return node_is(parent, NODE_ASSIGN) && parent->first == node && node_is(node, NODE_NAME) &&
           ((parent->flags & NODE_IS_LOCAL) || language_has(language, SYNTAX_PYTHON));
}

// The declaration of a name in the innermost function around it that has one, or else in its file.
static const Node *find_declaration(const Node *name, const Language *language) {
    for (const Node *scope = name->parent; scope; scope = scope->parent) {
        if (!node_is(scope, NODE_FUNCTION) && scope->parent)
            continue;
        for (const Node *node = scope->first; node; node = node_walk_outside_functions(node, scope))
            if (declares(node, name->name, language))
                return node;
    }
    return NULL;
}

static bool name_is_visible(const Codebase *codebase, const Node *name, const Node *to) {
    const Language *language = codebase->files.items[name->file].language;
    if (symbol_among(name->name, "Input KeyCode Keyboard Time love btn") ||
        (unsigned char)name->name[0] > 0x7F)
        return true;
    if (name->file != to->file)
        return false;
    const Node *function = node_enclosing(name, NODE_FUNCTION);
    if (symbol_among(name->name, "self this") && node_enclosing(name, NODE_CLASS))
        return node_enclosing(name, NODE_CLASS) == node_enclosing(to, NODE_CLASS);
    if (symbol_among(name->name, "self this"))
        return is_inside(to, function) || language_has(language, SYNTAX_LUA | SYNTAX_GDSCRIPT);
    const Node *declaration = find_declaration(name, language);
    if (!declaration)
        return node_enclosing(name, NODE_CLASS) == node_enclosing(to, NODE_CLASS) ||
               !language_has(language, SYNTAX_IMPLICIT_THIS);
    if (node_is(declaration->parent, NODE_LIST) &&
        node_is(declaration->parent->parent, NODE_FUNCTION))
        return is_inside(to, declaration->parent->parent);
    const bool is_local =
        node_enclosing(declaration, NODE_FUNCTION) || language_has(language, SYNTAX_LUA);
    return is_inside(to, node_enclosing(declaration, NODE_BLOCK)) &&
           (!is_local || declaration->end <= to->start);
}

bool expression_is_visible(const Codebase *codebase, const Node *expression, const Node *to) {
    for (const Node *node = expression; node; node = node_walk(node, expression))
        if (node_is(node, NODE_NAME) && !name_is_visible(codebase, node, to))
            return false;
    return true;
}

static bool is_component(const Node *node) {
    return node_is(node, NODE_INDEX) ||
           (node_is(node, NODE_MEMBER) && symbol_among(node->name, "y Y"));
}

// `vector` is the text of one that can only be read and set whole, as in C#.
static void take_copy(PatchPoint *point, Symbol vector, bool is_godot) {
    point->speed = symbol_from(is_godot ? "bodyVelocity.Y" : "bodyVelocity.y");
    point->fetch = symbol_printf("var bodyVelocity = %s", vector);
    point->store = symbol_printf("%s = bodyVelocity", vector);
}

bool trial_is_rigid(const Trial *trial) {
    const Motion *motion = &trial->track.motion;
    if (!motion->body || !motion->engine || strcmp(motion->engine, "godot-character") == 0)
        return false;
    // A game may apply gravity to a variable of its own, and hand that to the body on each frame.
    const Symbol speed = slot_at(&trial->walker.heap, motion->speed)->name;
    return !motion->gravity_statement || symbol_among(speed, "y Y");
}

// The statement may set only a flag, or a variable that the speed is later copied from.
static bool is_speed(const Trial *trial, const Node *variable, Symbol slot) {
    const Symbol name = node_last_name(variable);
    if (!trial_is_rigid(trial))
        return name == slot || symbol_among(slot, "y Y 1 2");
    // Matter works a body's velocity out anew in each step, so an assignment to it is lost.
    if (trial->walker.game->world == WORLD_MATTER)
        return false;
    return name && strstr(symbol_folded(name), "velocity") != NULL;
}

static const Node *take_assigned(PatchPoint *point, Trial *trial, const Node *target) {
    const Codebase *codebase = trial->walker.codebase;
    const Language *language = codebase->files.items[target->file].language;
    const Symbol slot = slot_at(&trial->walker.heap, trial->track.motion.speed)->name;
    const Node *variable = is_component(target) ? target->first : target;
    if (!is_speed(trial, variable, slot))
        return NULL;
    const bool is_vector = variable == target && symbol_among(slot, "y Y") &&
                           !symbol_among(target->name, "linearVelocityY velocityY");
    point->speed = node_text(codebase, target);
    if (is_vector && language_has(language, SYNTAX_CSHARP_OR_JAVA))
        take_copy(point, point->speed, trial->platform == &PLATFORM_GODOT);
    else if (is_vector)
        point->speed = symbol_printf("%s.y", point->speed);
    if (node_is(variable, NODE_MEMBER) && !language_has(language, SYNTAX_IMPLICIT_THIS))
        point->owner = symbol_printf("%s.", node_text(codebase, variable->first));
    return target;
}

static const Node *take_called(PatchPoint *point, const Trial *trial, const Node *method) {
    const Codebase *codebase = trial->walker.codebase;
    const Symbol name = symbol_folded(method->name), body = node_text(codebase, method->first);
    if (symbol_is(name, "addforce")) {
        const bool is_unity_6 =
            strstr(codebase->files.items[method->file].text.bytes, ".linearVelocity") != NULL;
        take_copy(point, symbol_printf("%s.%s", body, is_unity_6 ? "linearVelocity" : "velocity"),
                  false);
    } else if (symbol_among(name, "setlinearvelocity applylinearimpulse") &&
               (method->flags & NODE_PASSES_SELF)) {
        point->speed = symbol_from("body_vy");
        point->fetch = symbol_printf("local body_vx, body_vy = %s:getLinearVelocity()", body);
        point->store = symbol_printf("%s:setLinearVelocity(body_vx, body_vy)", body);
    } else if (symbol_is(name, "setvelocityy") && trial->walker.game->world == WORLD_MATTER) {
        point->speed = symbol_from("bodySpeed");
        point->fetch = symbol_printf("let bodySpeed = %s.body.velocity.y", body);
        point->store = symbol_printf("%s.setVelocityY(bodySpeed)", body);
    } else if (symbol_is(name, "setvelocityy")) {
        point->owner = symbol_printf(
            "%s%s.", body, symbol_is(node_last_name(method->first), "body") ? "" : ".body");
        point->speed = symbol_printf("%svelocity.y", point->owner);
    } else {
        return NULL;
    }
    return method->first;
}

static bool is_field_in_javascript(const Codebase *codebase, const Node *expression) {
    while (node_is(expression, NODE_MEMBER))
        expression = expression->first;
    return node_is(expression, NODE_NAME) && symbol_is(expression->name, "this") &&
           language_has(codebase->files.items[expression->file].language, SYNTAX_JAVASCRIPT);
}

const Node *point_take_speed(PatchPoint *point, Trial *trial, const Node *statement) {
    point->speed = point->fetch = point->store = NULL;
    point->owner = symbol_from("");
    const Node *base = NULL;
    if (node_is(statement, NODE_ASSIGN) && !node_is(statement->first, NODE_LIST))
        base = take_assigned(point, trial, statement->first);
    else if (node_is(statement, NODE_CALL) && node_is(statement->first, NODE_MEMBER))
        base = take_called(point, trial, statement->first);
    // The jump's state belongs with the script's own, and not in the engine's body.
    if (base && trial_is_rigid(trial) && is_field_in_javascript(trial->walker.codebase, base))
        point->owner = symbol_from("this.");
    return base;
}

#include "game/write/patch/sites.h"

#include "game/fit/fit.h"
#include "io/path.h"

#include <math.h>

static const CodeFile *file_of(const Trial *trial, const Node *node) {
    return &trial->walker.codebase->files.items[node->file];
}

static Symbol indent_at(const Text *text, size_t offset) {
    const char *line = text->bytes + span_of_line(text, offset).start;
    return symbol_from_span(line, strspn(line, " \t"));
}

static bool starts_line(const Text *text, const Node *node) {
    return span_of_line(text, node->start).start + strlen(indent_at(text, node->start)) ==
           node->start;
}

// The offset after a statement and its ";".
static size_t end_of(const Text *text, const Node *node) {
    const size_t after = node->end + strspn(text->bytes + node->end, " \t");
    return text->bytes[after] == ';' ? after + 1 : node->end;
}

static bool ends_line(const Text *text, const Node *node) {
    const char *rest = text->bytes + end_of(text, node);
    rest += strspn(rest, " \t");
    return strchr("\r\n#", *rest) || strncmp(rest, "//", 2) == 0 || strncmp(rest, "--", 2) == 0;
}

// False for the one statement of an "if" that has no braces.
static bool can_have_neighbours(const CodeFile *file, const Node *node) {
    const Node *block = node->parent;
    if (!node_is(block, NODE_BLOCK))
        return false;
    if (!language_has(file->language, SYNTAX_BRACES) || block->first->next || !block->parent)
        return true;
    return file->text.bytes[block->start] == '{';
}

static PatchPoint point_before_line(const CodeFile *file, const Node *node) {
    const Text *text = &file->text;
    return (PatchPoint){symbol_from(file->path), span_of_line(text, node->start).start, node->line,
                        indent_at(text, node->start), .is_per_step = true};
}

// No path if more code follows on the node's last line.
static PatchPoint point_after_line(const CodeFile *file, const Node *node) {
    const Text *text = &file->text;
    PatchPoint point = point_before_line(file, node);
    point.offset = span_of_line(text, node->end - 1).end;
    point.offset += text->bytes[point.offset] == '\r';
    point.offset += text->bytes[point.offset] == '\n';
    return ends_line(text, node) ? point : (PatchPoint){0};
}

static PatchPoint point_beside(const Trial *trial, const Node *statement, bool is_after) {
    const CodeFile *file = file_of(trial, statement);
    if (!can_have_neighbours(file, statement) || !starts_line(&file->text, statement))
        return (PatchPoint){0};
    return is_after ? point_after_line(file, statement) : point_before_line(file, statement);
}

static const Node *find_time_step(const Node *statement) {
    for (const Node *node = statement; node; node = node_walk(node, statement)) {
        const bool is_variable =
            node_is(node, NODE_NAME) || node_is(node, NODE_MEMBER) || node_is(node, NODE_DECLARE);
        if (is_variable && symbol_among(symbol_folded(node->name),
                                        "dt delta deltatime fixeddeltatime elapsed timestep"))
            return node;
    }
    return NULL;
}

// False if the game's steps vary in length, and that length is not known here.
static bool take_time_step(PatchPoint *point, const Trial *trial, const Node *to) {
    const Motion *motion = &trial->track.motion;
    const Codebase *codebase = trial->walker.codebase;
    const Node *steps[] = {find_time_step(motion->gravity_statement), find_time_step(motion->move)};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        if (!steps[i] || !expression_is_visible(codebase, steps[i], to))
            continue;
        const bool is_double = trial->platform == &PLATFORM_GODOT &&
                               language_has(file_of(trial, to)->language, SYNTAX_CSHARP_OR_JAVA);
        point->time_step =
            symbol_printf("%s%s", is_double ? "(float)" : "", node_text(codebase, steps[i]));
        return true;
    }
    return !motion->moves_when_drawn || (!steps[0] && !steps[1]);
}

// `to` is the statement that the point is beside.
static PatchPoint with_names(PatchPoint point, Trial *trial, const Node *to) {
    const Motion *motion = &trial->track.motion;
    const Node *statements[] = {motion->gravity_statement, motion->launch};
    if (!point.path || !take_time_step(&point, trial, to))
        return (PatchPoint){0};
    point.held = held_test_find(trial, to, true);
    for (int i = 0; i < COUNT_OF(statements) && point.held; i++) {
        const Node *speed = point_take_speed(&point, trial, statements[i]);
        if (speed && expression_is_visible(trial->walker.codebase, speed, to))
            return point;
    }
    return (PatchPoint){0};
}

// Moves out to the nearest statement around it that lines can be put beside.
static PatchPoint step_beside(Trial *trial, const Node **node, bool is_after) {
    for (; *node && !node_is(*node, NODE_FUNCTION); *node = (*node)->parent) {
        const PatchPoint point = point_beside(trial, *node, is_after);
        if (point.path)
            return with_names(point, trial, *node);
    }
    return (PatchPoint){0};
}

static const Node *statement_before(const Node *node) {
    const Node *before = node && node->parent ? node->parent->first : NULL;
    while (before && before->next != node)
        before = before->next;
    return before;
}

// The statement around it that is directly in a function or a class of that kind, or in the file.
static const Node *outermost_in(const Node *node, NodeKind kind) {
    while (node->parent && node->parent->parent && !node_is(node->parent->parent, kind))
        node = node->parent;
    return node;
}

// Unity moves its bodies after FixedUpdate, so the lines go last in that, or in a new one.
static PatchPoint step_in_unity(Trial *trial, const Node **node) {
    const Node *method = outermost_in(trial->track.motion.launch, NODE_CLASS);
    for (const Node *member = method->parent->first; member; member = member->next) {
        if (!node_is(member, NODE_FUNCTION) || !symbol_is(member->name, "FixedUpdate"))
            continue;
        for (*node = node_child(member, 1)->first; *node && (*node)->next;)
            *node = (*node)->next;
        return step_beside(trial, node, true);
    }
    *node = method;
    PatchPoint point = point_after_line(file_of(trial, method), method);
    point.function = symbol_from("void FixedUpdate()");
    return with_names(point, trial, method);
}

// A game in LOVE steps its world once in each call of its update functions.
static PatchPoint step_in_update(Trial *trial, const Node **node) {
    const Node *root = codebase_tree(trial->walker.codebase, trial->track.motion.launch->file);
    for (const Node *function = root; function; function = node_walk(function, root)) {
        if (!node_is(function, NODE_FUNCTION) || !symbol_is(function_name(function), "update"))
            continue;
        const Node *step = find_time_step(function->first);
        *node = node_child(function, 1)->first;
        PatchPoint point = step_beside(trial, node, false);
        point.time_step = step ? step->name : NULL;
        return point;
    }
    return (PatchPoint){0};
}

// Where the engine moves the body, and no statement does.
static PatchPoint step_in_callback(Trial *trial, const Node **node) {
    if (trial->platform == &PLATFORM_UNITY) {
        PatchPoint point = step_in_unity(trial, node);
        point.time_step = symbol_from("Time.fixedDeltaTime");
        return point;
    }
    if (strcmp(trial->track.motion.engine, "love") == 0)
        return step_in_update(trial, node);
    if (!trial->route.launch_polls)
        return (PatchPoint){0};
    *node = outermost_in(trial->track.motion.launch, NODE_FUNCTION);
    PatchPoint point = step_beside(trial, node, true);
    point.is_per_step = false;
    return point;
}

// The state is declared before the function or the statement that has the step. False if that would
// not be valid.
static bool find_declarations(PatchSites *sites, const Trial *trial, PointKind kind,
                              const Node *step) {
    const CodeFile *file = file_of(trial, step);
    const Node *launch = trial->track.motion.launch;
    const Symbol owner = sites->steps[kind].owner;
    const bool is_python = language_has(file->language, SYNTAX_PYTHON);
    const bool is_field =
        language_has(file->language, SYNTAX_IMPLICIT_THIS) || (is_python && *owner);
    if (!*owner != !*sites->launch.owner || (*owner && path_has_extension(file->path, "ts tsx")))
        return false;
    if (!sites->syntax->declare_flag || (*owner && !is_python))
        return true;
    if (!*owner &&
        (launch->file != step->file ||
         (is_field && node_enclosing(launch, NODE_CLASS) != node_enclosing(step, NODE_CLASS))))
        return false;
    if (is_python &&
        (*owner ? !symbol_is(owner, "self.")
                : node_enclosing(launch, NODE_FUNCTION) || node_enclosing(step, NODE_FUNCTION)))
        return false;
    const Node *member = outermost_in(step, is_field ? NODE_CLASS : NODE_OPAQUE);
    if (!member)
        return false;
    // An attribute or a comment may belong to it, so the lines go after what comes before.
    const Node *before = member;
    while (before && (before == member || (is_field && node_is(before, NODE_FUNCTION))))
        before = statement_before(before);
    sites->declarations[kind] =
        before ? point_after_line(file, before) : point_before_line(file, member->parent->first);
    return sites->declarations[kind].path != NULL;
}

static void find_steps(PatchSites *sites, Trial *trial) {
    const Motion *motion = &trial->track.motion;
    const Node *nodes[POINT_COUNT] = {motion->gravity_statement, motion->move,
                                      statement_before(motion->move), motion->move};
    const bool is_rigid = trial_is_rigid(trial);
    sites->obstacle =
        "no place was found in its frame where the speed and the button are both known";
    for (PointKind kind = 0; kind < POINT_COUNT; kind++) {
        PatchPoint *step = &sites->steps[kind];
        if (kind != POINT_IN_CALLBACK && !is_rigid)
            *step = step_beside(trial, &nodes[kind], kind == POINT_AFTER_MOVE);
        else if (kind == POINT_IN_CALLBACK && is_rigid)
            *step = step_in_callback(trial, &nodes[kind]);
        if (step->path && !find_declarations(sites, trial, kind, nodes[kind]))
            step->path = NULL;
        if (step->path)
            sites->obstacle = NULL;
    }
}

static PatchPoint place_of(const Trial *trial, const Node *statement) {
    return statement ? point_before_line(file_of(trial, statement), statement) : (PatchPoint){0};
}

static const char *rigid_place_of(const Trial *trial) {
    if (trial->platform == &PLATFORM_UNITY)
        return "last in that script's FixedUpdate (a new one if it has none)";
    if (trial->platform == &PLATFORM_GODOT)
        return "last in that script's _physics_process";
    return "in the player's update, whatever its state";
}

// NULL if no statement is known to move the player on every frame.
static const Node *move_statement(const Trial *trial, const Fit *fit) {
    const Motion *motion = &trial->track.motion;
    // The first move may be only a lift off the ground, and an engine's is put down to the launch.
    if (fit->first > 0 || motion->move == motion->launch)
        return NULL;
    return motion->move;
}

static void find_places_by_hand(PatchSites *sites, Trial *trial, const Fit *fit) {
    const Motion *motion = &trial->track.motion;
    const Node *gravity = motion->gravity_statement;
    const Node *move = move_statement(trial, fit);
    PatchPoint *names = &sites->gravity;
    *names = place_of(trial, gravity);
    sites->move = place_of(trial, move);
    if (trial_is_rigid(trial))
        sites->rigid_place = rigid_place_of(trial);
    if (sites->rigid_place || !point_take_speed(names, trial, gravity))
        point_take_speed(names, trial, motion->launch);
    if (!sites->rigid_place && gravity && move &&
        node_enclosing(gravity, NODE_FUNCTION) == node_enclosing(move, NODE_FUNCTION))
        take_time_step(names, trial, gravity);
    if (trial->result == TRIAL_NATURAL)
        names->held = held_test_find(trial, motion->launch, false);
}

static Symbol unused_name(const CodeFile *file, const char *name) {
    return symbol_printf("%s%s", name, strstr(file->text.bytes, name) ? "2" : "");
}

static Symbol find_indent_step(const CodeFile *file, const Node *launch) {
    const Symbol inner = indent_at(&file->text, launch->start);
    for (const Node *node = launch; node; node = node->parent) {
        const size_t outer = strlen(indent_at(&file->text, node->start));
        if (outer < strlen(inner))
            return symbol_from(inner + outer);
    }
    return symbol_from("    ");
}

void patch_sites_find(void *context, Trial *trial) {
    enum {
        PATCHED =
            SYNTAX_GDSCRIPT | SYNTAX_PYTHON | SYNTAX_LUA | SYNTAX_CSHARP_OR_JAVA | SYNTAX_JAVASCRIPT
    };
    PatchSites *sites = context;
    const Motion *motion = &trial->track.motion;
    const Node *launch = motion->launch;
    const CodeFile *file = file_of(trial, launch);
    const Fit fit = fit_rise(&trial->walker, &trial->track);
    *sites = (PatchSites){.syntax = script_syntax_of(file->language),
                          .indent_step = find_indent_step(file, launch),
                          .speed_scale =
                              copysign(1 / fit.speed_scale, fit_value(&fit, motion->launch_term)),
                          .launch = point_beside(trial, launch, true),
                          .launch_start = launch->start};
    sites->rising =
        unused_name(file, sites->syntax->is_camel_case ? "jumpIsRising" : "jump_is_rising");
    sites->last_speed =
        unused_name(file, sites->syntax->is_camel_case ? "jumpLastSpeed" : "jump_last_speed");
    sites->timer = unused_name(file, sites->syntax->is_camel_case ? "jumpAge" : "jump_age");
    if (!sites->launch.path) {
        sites->shares_line = true;
        sites->lacks_terminator = file->text.bytes[end_of(&file->text, launch) - 1] != ';';
        sites->needs_braces =
            language_has(file->language, SYNTAX_BRACES) && !can_have_neighbours(file, launch);
        sites->launch = (PatchPoint){symbol_from(file->path), end_of(&file->text, launch),
                                     .line = launch->line};
    }
    const bool has_speed = point_take_speed(&sites->launch, trial, launch) != NULL;
    sites->is_launch_deferred =
        node_is(launch, NODE_CALL) && symbol_is(node_last_name(launch), "AddForce");
    sites->is_charged = trial->result != TRIAL_NATURAL && launch_follows_release(trial);
    find_places_by_hand(sites, trial, &fit);
    if (!language_has(file->language, PATCHED) || language_has(file->language, SYNTAX_JAVA))
        sites->obstacle = "patches are made for GDScript, C#, Lua, Python and JavaScript";
    else if (trial->result != TRIAL_NATURAL)
        sites->obstacle = "the jump was not seen to start from a button";
    else if (!has_speed)
        sites->obstacle = "its launch does not set a speed that can be changed again";
    else
        find_steps(sites, trial);
}

#include "game/jumps.h"

#include "game/choice.h"
#include "game/fit/fit.h"
#include "game/fit/numbers.h"
#include "game/guess/callers.h"
#include "game/guess/trigger.h"
#include "game/guess/words.h"
#include "game/other_jump.h"
#include "game/write/copies.h"

#include <math.h>
#include <stdlib.h>

// Steps of evaluation for all the jumps, which is a third of a second, and for one of them.
enum { MAX_STEPS = 1400000, MAX_STEPS_FOR_ONE = 900000 };

enum { MAX_JUMPS = 40 };

typedef struct {
    GroundJump ground;
    JumpList *list;
    long last_step;
} Listing;

static Symbol force_name(const Reading *reading) {
    const int number = reading_force_number(reading);
    const Site *site = number == NO_NUMBER ? NULL : &reading->numbers.items[number].site;
    if (!site || site->kind != SITE_NAMED || !site->name || strlen(site->name) < 3)
        return NULL;
    if (number_sensitivity(reading, number, SET_GRAVITY) != 0 ||
        words_have(site->name, WORD_GRAVITY))
        return NULL;
    // A literal that is given to the speed itself has the speed's name.
    const unsigned words = words_of(site->name);
    const bool is_speeds = words == WORD_SPEED || words == (WORD_SPEED | WORD_VERTICAL);
    return is_speeds ? NULL : site->name;
}

// NULL for a callback, whose name says nothing of the jump.
static Symbol routine_name(const Node *routine) {
    Symbol name = node_is(routine, NODE_FUNCTION) ? function_name(routine) : NULL;
    if (!name || *name == '_' || words_have(name, WORD_UPDATE | WORD_INPUT))
        return NULL;
    if (symbol_among(symbol_folded(name), "enter exit main"))
        return NULL;
    return strncmp(symbol_folded(name), "on", 2) == 0 ? NULL : name;
}

// Another object's name comes first if the speed is that object's to give.
static void name_jump(const Listing *listing, ListedJump *jump, const OtherLaunch *launch) {
    const Trigger *trigger = &launch->trigger;
    const Codebase *codebase = listing->ground.trial->walker.codebase;
    const Node *giver = trigger->statement;
    if (trigger->hop_count > 0 && trigger->hop[0].call->first->next)
        giver = trigger->hop[0].call;
    Symbol function = giver ? routine_name(node_enclosing(giver, NODE_FUNCTION)) : NULL;
    Symbol own[] = {force_name(&jump->reading), function, symbol_from(jump_kind_name(jump->kind))};
    const bool is_others =
        giver && (launch->is_foreign || trigger->player) && !listing->ground.is_own[giver->file];
    Symbol object = is_others ? object_name_at(codebase, giver) : NULL;
    if (object && !words_suggest(object, "main game level scene world state"))
        jump_list_name(listing->list, jump, &object, 1);
    else
        jump_list_name(listing->list, jump, own, COUNT_OF(own));
}

static bool is_same_jump(const ListedJump *listed, const ListedJump *jump, const Trigger *trigger) {
    const bool is_same_line = listed->statement.offset == jump->statement.offset &&
                              strcmp(listed->statement.path, jump->statement.path) == 0;
    if (!jump_has_height(listed) || !jump_has_height(jump))
        return is_same_line && listed->kind != JUMP_GROUND &&
               jump_has_height(listed) == jump_has_height(jump);
    if (heights_differ(listed->reading.figures.of[METRIC_HEIGHT],
                       jump->reading.figures.of[METRIC_HEIGHT]))
        return false;
    if (!forces_share_numbers(&listed->reading, &jump->reading))
        return is_same_line && listed->kind == jump->kind && !jump->call.path;
    // The ground jump's own statement may be reached by a call that no frame makes.
    const bool tells_nothing =
        (jump->kind == JUMP_OTHER && trigger->is_by_button) || jump->reading.doubts.count > 0;
    return listed->kind == jump->kind || (is_same_line && trigger->statement && tells_nothing);
}

// Gives its index in the list.
static int add_jump(const Listing *listing, ListedJump jump, const OtherLaunch *launch) {
    JumpList *list = listing->list;
    for (int i = 0; i < list->jumps.count; i++) {
        ListedJump *listed = &list->jumps.items[i];
        if (!is_same_jump(listed, &jump, &launch->trigger))
            continue;
        if (!listed->wall_frame) {
            listed->wall_frame = jump.wall_frame;
            listed->wall_gain = jump.wall_gain;
        }
        listed_jump_free(&jump);
        return i;
    }
    name_jump(listing, &jump, launch);
    return LIST_ADD(list->jumps, jump);
}

static bool has_room(const Listing *listing, const Node *statement) {
    Trial *trial = listing->ground.trial;
    trial_allow_steps(trial, MAX_STEPS_FOR_ONE);
    if (trial->walker.steps < listing->last_step && listing->list->jumps.count < MAX_JUMPS)
        return true;
    if (listing->list->notes.count == 0)
        notes_add(&listing->list->notes,
                  "there were too many launches to follow; %s:%d and those after it are not listed",
                  trial->walker.codebase->files.items[statement->file].path, statement->line);
    return false;
}

// NO_JUMP if it does not launch the player.
static int try_launch(const Listing *listing, OtherLaunch *launch) {
    const GroundJump *ground = &listing->ground;
    if (!other_jump_follow(ground, launch))
        return NO_JUMP;
    return add_jump(listing, other_jump_describe(ground, launch, ground->options.subject), launch);
}

// One object's launch speed, and its jump.
typedef struct {
    double speed;
    int jump;
} Variant;

typedef LIST_OF(Variant) Variants;

// Objects with the same speed are one jump, and their numbers are copies of each other.
static void try_object(const Listing *listing, OtherLaunch launch, Variants *variants) {
    Walker *walker = &listing->ground.trial->walker;
    Scenario scenario = listing->ground.scenario;
    launch.trigger.entry = launch.trigger.root;
    scenario.trigger = &launch.trigger;
    if (!has_room(listing, launch.trigger.statement))
        return;
    walker->game->motion = listing->ground.motion;
    const int term = track_find_launch_speed(walker, scenario);
    const double speed = term_at(&walker->terms, term)->value;
    for (int i = 0; i < variants->count; i++) {
        if (!fit_agree(variants->items[i].speed, speed))
            continue;
        if (variants->items[i].jump != NO_JUMP)
            copies_find_in_term(&listing->list->jumps.items[variants->items[i].jump].reading,
                                walker, term);
        return;
    }
    const Variant variant = {speed, try_launch(listing, &launch)};
    LIST_ADD(*variants, variant);
}

// A script that is in no scene, in a game that has scenes, is not part of the game.
static void try_placed_objects(const Listing *listing, OtherLaunch launch, Variants *variants) {
    const Trial *trial = listing->ground.trial;
    const Route route = {.launch = launch.trigger.root, .launch_root = launch.trigger.root};
    Placements all =
        platform_placements(trial->platform, trial->walker.codebase, &GAME_GUESSER, &route);
    Placements distinct = placements_distinct(&all);
    const Placements *tried = listing->ground.options.is_for_write ? &all : &distinct;
    const int first = distinct.count;
    for (int i = 0; i < first + (tried == &all ? all.count : 0); i++) {
        launch.trigger.placement = i < first ? &distinct.items[i] : &all.items[i - first];
        const bool is_unused = launch.trigger.placement->rank < 0 && distinct.items[0].rank >= 0;
        if (!is_unused)
            try_object(listing, launch, variants);
    }
    free(all.items);
    free(distinct.items);
}

static void try_constructed_objects(const Listing *listing, OtherLaunch launch,
                                    Variants *variants) {
    Codebase *codebase = listing->ground.trial->walker.codebase;
    Symbol class = function_owner(codebase, launch.trigger.root);
    Nodes calls = constructions_of(codebase, class, launch.trigger.root->file, MAX_JUMPS);
    for (int i = 0; i < calls.count; i++) {
        launch.trigger.construction = calls.items[i];
        try_object(listing, launch, variants);
    }
    launch.trigger.construction = NULL;
    if (calls.count == 0)
        try_launch(listing, &launch);
    free(calls.items);
}

static void try_each_object(const Listing *listing, OtherLaunch launch) {
    const Trial *trial = listing->ground.trial;
    const Node *root = launch.trigger.root;
    Variants variants = {0};
    if (!has_room(listing, launch.trigger.statement))
        return;
    trigger_mark(&launch.trigger, true);
    const Trigger marked = launch.trigger;
    if (!launch.is_foreign || root->kind != NODE_FUNCTION)
        try_launch(listing, &launch);
    else if (trial->platform->place_other && trial->has_scenes)
        try_placed_objects(listing, launch, &variants);
    else
        try_constructed_objects(listing, launch, &variants);
    trigger_mark(&marked, false);
    free(variants.items);
}

static void add_ground_jump(const Listing *listing, const Reading *reading) {
    const Codebase *codebase = listing->ground.trial->walker.codebase;
    const Node *launch = listing->ground.motion.launch;
    const CodeFile *file = &codebase->files.items[launch->file];
    ListedJump jump = {.kind = JUMP_GROUND,
                       .statement = quote_at(file->path, &file->text, launch->start, launch->line),
                       .reading = *reading};
    name_jump(listing, &jump,
              &(OtherLaunch){.trigger.statement = listing->ground.trial->route.launch});
    LIST_ADD(listing->list->jumps, jump);
}

static void add_other_jumps(Listing *listing) {
    GroundJump *ground = &listing->ground;
    Walker *walker = &ground->trial->walker;
    JumpCode code = jump_code_find(walker);
    OtherLaunches launches = other_launches_find(walker, code.is_own);
    ground->is_own = code.is_own;
    ground->followed = map_copy(&walker->followed);
    ground->choice_of_name = map_copy(&walker->game->record->choice_of_name);
    walker->game->rise_sign =
        copysign(1, term_at(&walker->terms, ground->motion.launch_term)->value);
    listing->last_step = walker->steps + MAX_STEPS;

    OtherLaunch air = {.trigger.is_by_button = true, .kind = JUMP_AIR, .start = START_FALLING};
    if (!ground->scenario.runs_launch_only)
        try_launch(listing, &air);
    for (int i = 0; i < launches.count; i++)
        try_each_object(listing, launches.items[i]);
    ground->trial->scenario = ground->scenario;
    walker->game->scenario = ground->scenario;
    free(launches.items);
    map_free(&ground->followed);
    map_free(&ground->choice_of_name);
    jump_code_free(&code);
}

void jump_list_fill(Trial *trial, const Reading *ground, ReadingOptions options) {
    trial_run(trial, trial->walker.codebase, trial_first_placement(trial), 0);
    Probes probes = probes_follow_standing(trial);
    probes_free(&probes);
    Listing listing = {
        {trial, ground, trial->scenario, trial->track.motion, .options = options}, options.list, 0};
    add_ground_jump(&listing, ground);
    const Motion *motion = &listing.ground.motion;
    if (trial->result >= TRIAL_FORCED && motion->speed && motion->launch_term)
        add_other_jumps(&listing);
    else
        notes_add(&options.list->notes,
                  "the player's speed could not be followed, so no other launch was looked for");
    jump_list_relate(options.list);
}

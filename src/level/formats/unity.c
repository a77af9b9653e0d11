// A Unity scene as a level: its player, its tilemaps and its static colliders.
#include "level/formats/unity_parts.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const LevelSource *source;
    UnityScene unity;
    int player;
    Text layers;
    size_t longest; // the text of the largest solid tilemap, which gives the level its grid
    Level level;
} Scene;

static const Part *part_at(const Scene *scene, int index) {
    return &scene->unity.parts.items[index];
}

static Point vector_of(const Scene *scene, int part, const char *key, double otherwise) {
    return (Point){part_number(&scene->unity, part, phrase("%s.x", key).text, otherwise),
                   part_number(&scene->unity, part, phrase("%s.y", key).text, otherwise)};
}

static Symbol name_of(const Scene *scene, int object) {
    const char *name = part_value(&scene->unity, object, "m_Name");
    return symbol_until(name ? name : "", "\r\n");
}

// The rotation is a quaternion, of which only its effect on x and y counts.
static Affine place_of(const Scene *scene, int object) {
    if (object == NO_PART)
        return AFFINE_SAME;
    const int transform = part_at(scene, object)->transform;
    const Point axis = vector_of(scene, transform, "m_LocalRotation", 0);
    const double z = part_number(&scene->unity, transform, "m_LocalRotation.z", 0),
                 w = part_number(&scene->unity, transform, "m_LocalRotation.w", 1);
    Point scale = vector_of(scene, transform, "m_LocalScale", 1);
    const bool is_turned_over = hypot(axis.x, axis.y) > hypot(z, w);
    if (is_turned_over)
        scale.y = -scale.y;
    const double angle = is_turned_over ? 2 * atan2(axis.y, axis.x) : 2 * atan2(z, w);
    return affine_join(place_of(scene, part_at(scene, object)->parent),
                       affine_of(vector_of(scene, transform, "m_LocalPosition", 0), angle, scale));
}

// What a game object, or one that it is part of, is known to be.
typedef struct {
    bool is_off, is_players, moves;
    unsigned omission;
    int spring;
} Owner;

static int script_of(const Scene *scene, int component) {
    if (!symbol_is(part_at(scene, component)->type, "MonoBehaviour"))
        return NO_FILE;
    return unity_file_of(scene->source->codebase,
                         reference_part(part_value(&scene->unity, component, "m_Script"), "guid"));
}

static Owner owner_of(const Scene *scene, int object) {
    enum { STATIC_BODY = 2 };
    Owner owner = {.spring = -1};
    for (; object != NO_PART; object = part_at(scene, object)->parent) {
        owner.is_off |= part_at(scene, object)->is_removed ||
                        part_number(&scene->unity, object, "m_IsActive", 1) == 0;
        owner.is_players |= object == scene->player;
        const int body = object_component(&scene->unity, object, "Rigidbody2D");
        owner.moves |=
            body != NO_PART && part_number(&scene->unity, body, "m_BodyType", 0) != STATIC_BODY;
        owner.omission |= omission_of_name(name_of(scene, object));
        for (int i = part_at(scene, object)->next_of_object; i != NO_PART;
             i = part_at(scene, i)->next_of_object) {
            const int script = script_of(scene, i);
            if (script == NO_FILE)
                continue;
            const Symbol stem = scene->source->codebase->files.items[script].stem;
            owner.omission |=
                name_has_word(stem, "waypoint") ? OMITS_MOVING_PLATFORMS : omission_of_name(stem);
            owner.spring = max_int(owner.spring, level_source_spring(scene->source, script));
        }
    }
    return owner;
}

static int find_player(const Scene *scene) {
    int tagged = NO_PART;
    for (int i = 0; i < scene->unity.parts.count; i++) {
        const int object = part_at(scene, i)->object;
        const char *tag = object == i ? part_value(&scene->unity, i, "m_TagString") : NULL;
        const bool has_script =
            object != NO_PART && level_source_is_player(scene->source, script_of(scene, i));
        const bool is_tagged =
            tagged == NO_PART && tag && strncmp(tag, "Player", strlen("Player")) == 0;
        if ((!has_script && !is_tagged) || owner_of(scene, object).is_off)
            continue;
        if (has_script)
            return object;
        tagged = object;
    }
    return tagged;
}

static bool is_collider(const Scene *scene, int index) {
    const Part *part = part_at(scene, index);
    return symbol_among(part->type,
                        "BoxCollider2D CapsuleCollider2D CircleCollider2D PolygonCollider2D") &&
           part->object != NO_PART && !part->is_removed &&
           part_number(&scene->unity, index, "m_Enabled", 1) != 0;
}

static bool is_trigger(const Scene *scene, int collider) {
    const int composite =
        object_component(&scene->unity, part_at(scene, collider)->object, "CompositeCollider2D");
    const bool is_merged = part_number(&scene->unity, collider, "m_UsedByComposite", 0) != 0 ||
                           part_number(&scene->unity, collider, "m_CompositeOperation", 0) != 0;
    return part_number(&scene->unity, is_merged && composite != NO_PART ? composite : collider,
                       "m_IsTrigger", 0) != 0;
}

static BlockKind kind_on(const Scene *scene, int object) {
    const int effector = object_component(&scene->unity, object, "PlatformEffector2D");
    return effector != NO_PART && part_number(&scene->unity, effector, "m_UseOneWay", 1) != 0
               ? BLOCK_ONE_WAY
               : BLOCK_SOLID;
}

// In its game object's own lengths. A round collider gives its box, and a polygon its first path.
static Points outline_of(const Scene *scene, int collider) {
    const Excerpt text = part_at(scene, collider)->text;
    const Point offset = vector_of(scene, collider, "m_Offset", 0);
    const Point size = vector_of(scene, collider, "m_Size",
                                 2 * part_number(&scene->unity, collider, "m_Radius", 0.5));
    const double edge = part_number(&scene->unity, collider, "m_EdgeRadius", 0);
    const char *paths = excerpt_find(text, "m_Paths:");
    Points outline = {0};
    for (int i = 0; i < 4 && !paths; i++)
        LIST_ADD(outline, (Point){offset.x + (i == 0 || i == 3 ? -1 : 1) * (size.x / 2 + edge),
                                  offset.y + (i < 2 ? -1 : 1) * (size.y / 2 + edge)});
    for (const char *line = paths ? line_after(paths, text.end) : text.end; line < text.end;
         line = line_after(line, text.end)) {
        const char *point = line + strspn(line, " -");
        const Symbol x = reference_part(point, "x"), y = reference_part(point, "y");
        if (!x || !y || (outline.count > 0 && strncmp(line + strspn(line, " "), "- -", 3) == 0))
            break;
        LIST_ADD(outline, (Point){offset.x + strtod(x, NULL), offset.y + strtod(y, NULL)});
    }
    return outline;
}

// His body is the box around all his colliders.
static void place_player(Scene *scene) {
    Points corners = {0};
    level_place_player(&scene->level, affine_bounds(place_of(scene, scene->player), (Box){0}));
    for (int i = 0; i < scene->unity.parts.count; i++) {
        const Part *part = part_at(scene, i);
        if (!is_collider(scene, i) ||
            (part->object != scene->player &&
             (corners.count > 0 || part_at(scene, part->object)->parent != scene->player)) ||
            is_trigger(scene, i) || owner_of(scene, part->object).is_off)
            continue;
        Points outline = outline_of(scene, i);
        for (int k = 0; k < outline.count; k++)
            LIST_ADD(corners, affine_apply(place_of(scene, part->object), outline.items[k]));
        free(outline.items);
        const char *size = excerpt_value(part->text, "m_Size");
        if (!scene->level.body_quote.path)
            scene->level.body_quote =
                quote_in_scene(scene->source->codebase, part->text.file,
                               size ? size : line_after(part->text.start, part->text.end));
    }
    if (corners.count > 0)
        level_place_player(&scene->level, box_around(corners.items, corners.count));
    free(corners.items);
}

static void place_at_marker(Scene *scene) {
    int best = 0;
    for (int i = 0; i < scene->unity.parts.count; i++) {
        const Symbol name =
            part_at(scene, i)->object == i && part_at(scene, i)->transform != NO_PART
                ? name_of(scene, i)
                : "";
        if (name_has_word(name, "start spawn") && start_rank_of_name(name) > best &&
            !name_has_word(name, "spawner manager")) {
            best = start_rank_of_name(name);
            level_place_player(&scene->level, affine_bounds(place_of(scene, i), (Box){0}));
        }
    }
}

static void add_collider(Scene *scene, int collider) {
    const int object = part_at(scene, collider)->object;
    const Owner owner = owner_of(scene, object);
    if (owner.is_off || owner.is_players)
        return;
    Points outline = outline_of(scene, collider);
    const bool is_spring =
        owner.spring >= 0 && !owner.moves && !(owner.omission & OMITS_ENEMIES) && outline.count > 0;
    if (is_spring)
        level_add_spring(&scene->level, place_of(scene, object),
                         box_around(outline.items, outline.count), owner.spring);
    else if (!owner.moves && !(owner.omission & (OMITS_MOVING_PLATFORMS | OMITS_ENEMIES)) &&
             !is_trigger(scene, collider))
        level_add_polygon(&scene->level, place_of(scene, object), outline.items, outline.count,
                          kind_on(scene, object));
    scene->level.omissions |= is_spring ? 0 : owner.omission;
    free(outline.items);
}

typedef LIST_OF(bool) Flags;

// For each of the tilemap's kinds of tile, whether it has no collider.
static Flags find_hollow_tiles(const Scene *scene, Excerpt text) {
    Flags is_hollow = {0};
    const char *list = excerpt_find(text, "m_TileAssetArray:");
    for (const char *line = list ? line_after(list, text.end) : text.end;
         line < text.end && strncmp(line, "  m_", 4) != 0; line = line_after(line, text.end)) {
        const char *data =
            excerpt_value(excerpt_from(text, line, line_after(line, text.end)), "m_Data");
        if (!data)
            continue;
        const int asset = unity_file_of(scene->source->codebase, reference_part(data, "guid"));
        const Excerpt tile = asset == NO_FILE ? excerpt_from(text, line, line)
                                              : scene_text(scene->source->codebase, asset);
        const char *type = excerpt_value(tile, "m_DefaultColliderType");
        type = type ? type : excerpt_value(tile, "m_ColliderType");
        LIST_ADD(is_hollow, type && *type == '0');
    }
    return is_hollow;
}

static void add_cells(Scene *scene, int tilemap, Affine grid) {
    const Part *part = part_at(scene, tilemap);
    const Excerpt text = part->text;
    const TileShape shape =
        kind_on(scene, part->object) == BLOCK_ONE_WAY ? ONE_WAY_TILE : FULL_TILE;
    Flags is_hollow = scene->source->solid ? (Flags){0} : find_hollow_tiles(scene, text);
    for (int i = part->last_override; i > 0; i = scene->unity.overrides.items[i - 1].next)
        if (strncmp(scene->unity.overrides.items[i - 1].path, "m_Tiles.", 8) == 0)
            level_refuse(
                &scene->level,
                "the tiles of %s are changes to a prefab, which are not read; unpack the prefab",
                name_of(scene, part->object));
    for (const char *at = text.start;
         (at = excerpt_find(excerpt_from(text, at, text.end), "- first: {")) &&
         !scene->level.problem;
         at++) {
        NumberList cell = numbers_read(at + strlen("- first: {"));
        const char *index = excerpt_value(excerpt_from(text, at, text.end), "m_TileIndex");
        const long kind = index ? strtol(index, NULL, 10) : -1;
        if (index && cell.count >= 2 &&
            !(kind >= 0 && kind < is_hollow.count && is_hollow.items[kind]))
            level_add_tile(&scene->level, grid, (Point){cell.items[0], cell.items[1]}, shape, 0);
        free(cell.items);
        if (!index)
            break;
    }
    free(is_hollow.items);
}

// Each is first measured, and then called again to add its tiles.
static void add_tilemap(Scene *scene, int tilemap, bool adds_tiles) {
    const Part *part = part_at(scene, tilemap);
    const Symbol name = name_of(scene, part->object);
    const int collider = object_component(&scene->unity, part->object, "TilemapCollider2D");
    const Owner owner = owner_of(scene, part->object);
    int grid = NO_PART;
    for (int object = part->object; object != NO_PART && grid == NO_PART;
         object = part_at(scene, object)->parent)
        grid = object_component(&scene->unity, object, "Grid");
    if (owner.is_off || grid == NO_PART ||
        (!excerpt_find(part->text, "- first: {") && !part->last_override))
        return;
    if (!adds_tiles)
        text_printf(&scene->layers, "%s%s", scene->layers.length > 0 ? ", " : "", name);
    scene->level.omissions |= owner.omission;
    if (scene->source->solid ? !name_is_listed(name, scene->source->solid)
                             : collider == NO_PART || is_trigger(scene, collider) ||
                                   (owner.omission & OMITS_MOVING_PLATFORMS))
        return;
    const Point size = vector_of(scene, grid, "m_CellSize", 1),
                gap = vector_of(scene, grid, "m_CellGap", 0);
    const Affine cells = affine_join(place_of(scene, part->object),
                                     (Affine){.xx = size.x + gap.x, .yy = size.y + gap.y});
    const size_t length = (size_t)(part->text.end - part->text.start);
    const char *size_at = excerpt_value(part_at(scene, grid)->text, "m_CellSize");
    if (part_number(&scene->unity, grid, "m_CellLayout", 0) != 0)
        level_refuse(&scene->level, "the tiles of %s are not square", name);
    if (adds_tiles) {
        add_cells(scene, tilemap, cells);
    } else if (length > scene->longest && size_at) {
        scene->longest = length;
        scene->level.room.tile = hypot(cells.xy, cells.yy);
        scene->level.origin = (Point){cells.x, cells.y};
        quote_free(&scene->level.tile_quote);
        scene->level.tile_quote =
            quote_in_scene(scene->source->codebase, part_at(scene, grid)->text.file, size_at);
    }
}

static void add_tilemaps(Scene *scene, bool adds_tiles) {
    for (int i = 0; i < scene->unity.parts.count; i++)
        if (symbol_is(part_at(scene, i)->type, "Tilemap") && part_at(scene, i)->object != NO_PART)
            add_tilemap(scene, i, adds_tiles);
}

Level unity_level_read(const LevelSource *source, int file, SceneParts *parts) {
    Scene scene = {source, .player = NO_PART,
                   .level.name = symbol_from(source->codebase->files.items[file].path)};
    Level *level = &scene.level;
    scene.unity = unity_scene_read(source->codebase, file, level);
    scene.player = find_player(&scene);
    if (scene.player != NO_PART)
        place_player(&scene);
    else
        place_at_marker(&scene);
    add_tilemaps(&scene, false);
    parts->has_tiles = scene.layers.length > 0;
    if (!source->only_measures && parts->has_tiles) {
        if (level->room.tile == 0)
            level->room.tile = 1;
        add_tilemaps(&scene, true);
        for (int i = 0; i < scene.unity.parts.count; i++)
            if (is_collider(&scene, i))
                add_collider(&scene, i);
        if (level->room.blocks.count == 0 || (source->solid && scene.longest == 0))
            level_ask_for_solid(level, source, &scene.layers);
    }
    text_free(&scene.layers);
    unity_scene_free(&scene.unity);
    return scene.level;
}

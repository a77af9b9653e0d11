// Which numbers count as copies and as uses, and which file a write goes to.
#include "support/shell.h"

static const char *changes_after(const char *arguments) {
    output_of("rm -rf original && cp -R game original && jumptune calc %s --write", arguments);
    return changed_lines();
}

static void write_godot_player(const char *fields, const char *force, const char *rest) {
    Text script = {0};
    text_printf(&script,
                "extends CharacterBody2D\n"
                "%s\n"
                "func _physics_process(delta):\n"
                "\tvelocity.y += 1000.0 * delta\n"
                "\tif Input.is_action_just_pressed(\"jump\") and is_on_floor():\n"
                "\t\tvelocity.y = -%s\n"
                "\tmove_and_slide()\n"
                "%s",
                fields, force, rest);
    output_of("mkdir -p game && echo config_version=5 >game/project.godot");
    write_file("game/player.gd", script.bytes);
    text_free(&script);
}

static void an_equal_number_with_another_part_stays(void **state) {
    (void)state;
    write_godot_player("const SPEED = 300.0", "300.0",
                       "func _on_spring():\n\tvelocity.y = -300.0\n");
    write_file("game/frog.gd",
               "extends CharacterBody2D\nfunc _on_landed():\n\tvelocity.y = -300.0\n");
    assert_contains(output_of("jumptune calc game --force 400"),
                    "game/player.gd:9 seems to be for something else");
    assert_string_equal(changes_after("game --force 400"), "player.gd\nvelocity.y = -400.0\n");
}

static void a_variable_is_restored_from_another_file(void **state) {
    (void)state;
    write_godot_player("var kick = 300.0", "kick", "");
    write_file("game/potion.gd", "extends Area2D\nfunc _on_timeout(body):\n\tbody.kick = 300.0\n");
    assert_string_equal(changes_after("game --force 400"),
                        "player.gd\nvar kick = 400.0\npotion.gd\nbody.kick = 400.0\n");
}

static void the_same_spelling_is_neither_a_copy_nor_a_use(void **state) {
    (void)state;
    write_godot_player("var KICK = Vector2(300.0, 300.0)", "KICK.y",
                       "func dash():\n\tvelocity.x = KICK.x\nfunc "
                       "shout(KICK):\n\tprint(KICK)\nfunc show():\n\tprint(KICK.y)\n");
    write_file("game/mule.gd",
               "extends Node\nvar KICK = Vector2(300.0, 300.0)\nfunc f():\n\tprint(KICK.y)\n");
    const char *preview = output_of("jumptune calc game --force 400");
    assert_contains(preview, "used by game/player.gd:13");
    assert_int_equal(count_of(preview, "used by"), 1);
    assert_string_equal(changes_after("game --force 400"),
                        "player.gd\nvar KICK = Vector2(300.0, 400.0)\n");
}

static void a_limit_changes_with_its_own_condition(void **state) {
    (void)state;
    output_of("mkdir game");
    write_file("game/main.lua",
               "y, dy, grounded = 400, 0, true\n"
               "function love.update()\n"
               "  if grounded and love.keyboard.isDown('space') then dy, grounded = -6, false end\n"
               "  dy = dy + 0.5\n"
               "  if dy > 4 then dy = 4 end\n"
               "  y = y + dy\n"
               "end\n");
    assert_string_equal(changes_after("game --max-fall 5"),
                        "main.lua\nif dy > 5 then dy = 5 end\n");
}

static void a_counter_stays_whole_and_ends_where_it_starts(void **state) {
    (void)state;
    output_of("mkdir game original");
    write_file("game/main.py", "import pygame\n"
                               "y = 400\n"
                               "is_jump = False\n"
                               "count = 10\n"
                               "while True:\n"
                               "    keys = pygame.key.get_pressed()\n"
                               "    if not is_jump and keys[pygame.K_SPACE]:\n"
                               "        is_jump = True\n"
                               "    if is_jump:\n"
                               "        if count >= -10:\n"
                               "            y -= count\n"
                               "            count -= 1\n"
                               "        else:\n"
                               "            count = 10\n"
                               "            is_jump = False\n"
                               "    pygame.display.flip()\n");
    // 12 + 11 + ... + 1 is 78, the first such sum to reach 70.
    output_of("cp game/* original && jumptune solve game --height 70 --write --despite-doubts");
    assert_string_equal(changed_lines(), "main.py\ncount = 12\nif count >= -12:\ncount = 12\n");
}

static void a_formulas_two_stays(void **state) {
    (void)state;
    write_godot_player("const TILE = 16\nvar reach = 3.0", "sqrt(2 * 1000.0 * reach * TILE)",
                       "func wide():\n\treturn TILE * reach\n");
    assert_lacks(changes_after("game --force 400"), "TILE = ");
    assert_contains(read_file("game/player.gd"), "sqrt(2 * ");
}

static void write_hero_with_resource(const char *name, int force) {
    Text text = {0};
    text_printf(&text,
                "[gd_scene format=3]\n"
                "[ext_resource type=\"Script\" path=\"res://player.gd\" id=\"1\"]\n"
                "[ext_resource type=\"Resource\" path=\"res://%s.tres\" id=\"2\"]\n"
                "[node name=\"Player\" type=\"CharacterBody2D\"]\n"
                "script = ExtResource(\"1\")\n"
                "feel = ExtResource(\"2\")\n",
                name);
    write_file(phrase("game/%s.tscn", name).text, text.bytes);
    text_truncate(&text, 0);
    text_printf(&text,
                "[gd_resource type=\"Resource\" format=3]\n"
                "[ext_resource type=\"Script\" path=\"res://feel.gd\" id=\"1\"]\n"
                "[resource]\n"
                "script = ExtResource(\"1\")\n"
                "jump_speed = %d.0\n",
                force);
    write_file(phrase("game/%s.tres", name).text, text.bytes);
    text_free(&text);
}

static void the_resource_that_is_named_is_the_one_that_changes(void **state) {
    (void)state;
    write_godot_player("@export var feel: Feel", "feel.jump_speed", "");
    write_file("game/feel.gd",
               "extends Resource\nclass_name Feel\n@export var jump_speed := 100.0\n");
    write_hero_with_resource("ann", 300);
    write_hero_with_resource("bob", 300);
    assert_string_equal(changes_after("game/bob.tres --force 400"),
                        "bob.tres\njump_speed = 400.0\n");
    assert_contains(output_of("jumptune scan game"), "gives force 400");

    output_of("rm game/bob.tscn && rm -r original && cp -R game original");
    assert_contains(output_of("jumptune scan game/bob.tres"), "does not use this file");
    assert_refused(run("jumptune calc game/bob.tres --force 500 --write --despite-doubts"), 1,
                   "does not use game/bob.tres");
    assert_game_is_unchanged();

    write_file("game/frog.gd", "extends Node\nconst FEEL = preload(\"res://ann.tres\")\n");
    assert_contains(output_of("jumptune calc game --force 500"), "used by game/frog.gd:2");
}

static void a_script_that_the_player_does_not_import_is_not_written_through(void **state) {
    (void)state;
    copy_game("games/other-file");
    output_of("cp game/tuning.py game/easy.py && cp game/easy.py original");
    assert_refused(run("jumptune calc game/easy.py --force 11 --write --despite-doubts"), 1,
                   "does not use game/easy.py");
    assert_game_is_unchanged();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_equal_number_with_another_part_stays),
        scratch_test(a_variable_is_restored_from_another_file),
        scratch_test(the_same_spelling_is_neither_a_copy_nor_a_use),
        scratch_test(a_limit_changes_with_its_own_condition),
        scratch_test(a_counter_stays_whole_and_ends_where_it_starts),
        scratch_test(a_formulas_two_stays),
        scratch_test(the_resource_that_is_named_is_the_one_that_changes),
        scratch_test(a_script_that_the_player_does_not_import_is_not_written_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

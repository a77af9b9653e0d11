// A game that truncates each move reaches a height that depends on whether its speed is a float or
// a double. The expected heights come from the same loop, run here in that type.
#include "support/shell.h"

#include "base/common.h"

// In `text`, "$F" is the force and "$G" the gravity.
typedef struct {
    const char *path;
    bool is_single;
    const char *text;
} Game;

#define JAVA(fields, speed, suffix)                                                                \
    "public class Player {\n"                                                                      \
    "    int y = 400; boolean onGround = true; " fields "\n"                                       \
    "    public void keyPressed(KeyEvent e) {\n"                                                   \
    "        if (e.getKeyCode() == KeyEvent.VK_SPACE && onGround) {\n"                             \
    "            " speed " = -$F" suffix "; onGround = false;\n"                                   \
    "        }\n"                                                                                  \
    "    }\n"                                                                                      \
    "    public void update() {\n"                                                                 \
    "        " speed " += gravity;\n"                                                              \
    "        y += (int) " speed ";\n"                                                              \
    "        if (y >= 400) { y = 400; " speed " = 0; onGround = true; }\n"                         \
    "    }\n"                                                                                      \
    "}\n"

#define C(variables, speed)                                                                        \
    variables "\nint y = 400; bool on_ground = true;\n"                                            \
              "void update_player(void) {\n"                                                       \
              "    if (IsKeyPressed(KEY_SPACE) && on_ground) {\n"                                  \
              "        " speed " = -$F; on_ground = false;\n"                                      \
              "    }\n"                                                                            \
              "    " speed " += gravity;\n"                                                        \
              "    y += (int)" speed ";\n"                                                         \
              "    if (y >= 400) { y = 400; " speed " = 0; on_ground = true; }\n"                  \
              "}\n"

#define RUST(type)                                                                                 \
    "const GRAVITY: " type " = $G;\n"                                                              \
    "struct Player { y: i32, vel_y: " type ", on_ground: bool }\n"                                 \
    "impl Player {\n"                                                                              \
    "    fn update(&mut self) {\n"                                                                 \
    "        if is_key_pressed(KeyCode::Space) && self.on_ground {\n"                              \
    "            self.vel_y = -$F; self.on_ground = false;\n"                                      \
    "        }\n"                                                                                  \
    "        self.vel_y += GRAVITY;\n"                                                             \
    "        self.y += self.vel_y as i32;\n"                                                       \
    "        if self.y >= 400 { self.y = 400; self.vel_y = 0.0; self.on_ground = true; }\n"        \
    "    }\n"                                                                                      \
    "}\n"

#define GDSCRIPT(variable, speed)                                                                  \
    "extends Node2D\n" variable "\nvar gravity = $G\nvar on_ground = true\n"                       \
    "func _physics_process(delta):\n"                                                              \
    "\tif Input.is_action_just_pressed(\"jump\") and on_ground:\n"                                 \
    "\t\t" speed " = -$F\n\t\ton_ground = false\n"                                                 \
    "\t" speed " += gravity\n"                                                                     \
    "\tposition.y += int(" speed ")\n"

static const Game GAMES[] = {
    {"Player.java", false, JAVA("double velY = 0, gravity = $G;", "velY", "")},
    {"Player.java", true, JAVA("float velY = 0, gravity = $Gf;", "velY", "f")},
    {"Player.java", true,
     JAVA("Vector2 velocity = new Vector2(0, 0); float gravity = $Gf;", "velocity.y", "f")},
    {"Player.java", false,
     "class Vector2D { double x, y; }\n" JAVA(
         "Vector2D velocity = new Vector2D(0, 0); double gravity = $G;", "velocity.y", "")},
    {"player.c", false, C("double vel_y = 0, gravity = $G;", "vel_y")},
    {"player.c", true, C("float vel_y = 0, gravity = $G;", "vel_y")},
    {"player.c", true, C("Vector2 velocity = {0, 0}; float gravity = $Gf;", "velocity.y")},
    {"player.c", false,
     C("typedef struct { double x, y; } Vec2;\nVec2 velocity; double gravity = $G;", "velocity.y")},
    {"player.rs", false, RUST("f64")},
    {"player.rs", true, RUST("f32")},
    {"player.gd", false, GDSCRIPT("var vel_y = 0.0", "vel_y")},
    {"player.gd", true, GDSCRIPT("var velocity = Vector2()", "velocity.y")},
};

static int height_of(double force, double gravity, bool is_single) {
    int height = 0;
    double speed = force;
    while (speed > 0) {
        speed = is_single ? (double)(float)((float)speed - (float)gravity) : speed - gravity;
        height += (int)speed;
    }
    return height;
}

static void write_game(const Game *game, double force, double gravity) {
    Text text = {0};
    for (const char *at = game->text; *at; at++)
        if (*at == '$')
            text_printf(&text, "%.2f", *++at == 'F' ? force : gravity);
        else
            text_add_char(&text, *at);
    write_file(game->path, text.bytes);
    text_free(&text);
}

static void floats_and_doubles_are_rounded_as_the_game_rounds_them(void **state) {
    (void)state;
    static const double JUMPS[][2] = {{4, 0.1}, {4, 0.15}, {4, 0.4}};
    for (int i = 0; i < COUNT_OF(JUMPS); i++) {
        const double force = JUMPS[i][0], gravity = JUMPS[i][1];
        assert_int_not_equal(height_of(force, gravity, true), height_of(force, gravity, false));
        for (const Game *game = GAMES; game < GAMES + COUNT_OF(GAMES); game++) {
            write_game(game, force, gravity);
            const char *scan = output_of("jumptune scan %s --format json", game->path);
            const int expected = height_of(force, gravity, game->is_single);
            if (json_number(scan, "height") != expected)
                FAIL_TEST("expected %d, and read %g:\n%s", expected, json_number(scan, "height"),
                          read_file(game->path));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(floats_and_doubles_are_rounded_as_the_game_rounds_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

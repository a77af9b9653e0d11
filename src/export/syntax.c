#include "export/syntax.h"

#include "base/common.h"

#include <stddef.h>

#define WITH_BRACES                                                                                \
    .comment = "//", .true_word = "true", .false_word = "false", .and_word = "&&",                 \
    .or_word = "||", .not_word = "!", .if_open = "if (`test`) {",                                  \
    .else_if = "} else if (`test`) {", .otherwise = "} else {", .block_close = "}",                \
    .statement_end = ";"

#define WITH_COLONS                                                                                \
    .comment = "#", .and_word = "and", .or_word = "or", .not_word = "not ",                        \
    .if_open = "if `test`:", .else_if = "elif `test`:", .otherwise = "else:",                      \
    .repeat_open = "for _substep in range(`count`):"

// clang-format off
#define IN_C \
    WITH_BRACES, .indent = "    ", .step_depth = 1, .int_type = "int", .bool_type = "bool", \
    .head = "#include <stdbool.h>\n\n", \
    .demo_head = "#include <stdbool.h>\n#include <stdio.h>\n\n", \
    .constant = "static const `type` `name` = `value`;", \
    .declare_open = "\ntypedef struct {\n", \
    .declare_field = "    `type` `name`;\n", \
    .declare_close = "} Jump;\n", \
    .start_open = "\nJump jump_start(void) {\n    Jump jump;\n", \
    .start_field = "    jump.`name` = `value`;\n", \
    .start_close = "    return jump;\n}\n", \
    .step_open = "void jump_step(Jump *jump`flags`) {\n", .flag_parameter = "bool `name`", \
    .step_close = "}\n", \
    .due_function = "bool jump_is_due(int since_ground, int since_press) {\n" \
                    "    return `test`;\n}\n", \
    .state = "jump->", .demo_state = "jump.", \
    .repeat_open = "for (int substep = 0; substep < `count`; substep++) {", \
    .takes_jump = true

#define C_DEMO(height) \
    "\nint main(void) {\n" \
    "    Jump jump = jump_start();\n" \
    "    int frame = 0;\n" \
    "    puts(\"frame,height\\n0,0\");\n" \
    "    do {\n" \
    "        frame++;\n" \
    "        jump_step(&jump`flags`);\n" \
    "        printf(\"%d,%.9g\\n\", frame, " height ");\n" \
    "    } while (!(`landed`));\n" \
    "    return 0;\n" \
    "}\n"

static const Syntax SYNTAXES[] = {
    {"c", IN_C, .float_suffix = "f", .float_type = "float", .integer_variant = "c-int",
     .local = "float `name` = `value`;",
     .floor = "floorf", .ceil = "ceilf", .math_head = "#include <math.h>\n",
     .demo = C_DEMO("(double)`height`")},

    {"csharp", WITH_BRACES, .indent = "    ", .float_suffix = "f", .pascal_case = true,
     .depth = 1, .step_depth = 2,
     .float_type = "float", .int_type = "int", .bool_type = "bool",
     .head = "public class Jump {\n",
     .demo_head = "using System;\nusing System.Globalization;\n\npublic class Jump {\n",
     .tail = "}\n",
     .constant = "public const `type` `name` = `value`;",
     .declare_open = "\n",
     .declare_field = "    public `type` `name` = `value`;\n",
     .step_open = "    public void Step(`flags`) {\n", .flag_parameter = "bool `name`",
     .step_close = "    }\n",
     .demo_state = "jump.",
     .local = "float `name` = `value`;",
     .repeat_open = "for (int substep = 0; substep < `count`; substep++) {",
     .floor = "(float)System.Math.Floor", .ceil = "(float)System.Math.Ceiling",
     .due_function = "    public static bool IsDue(int since_ground, int since_press) {\n"
                     "        return `test`;\n    }\n",
     .demo = "\n    public static void Main() {\n"
             "        var jump = new Jump();\n"
             "        int frame = 0;\n"
             "        Console.WriteLine(\"frame,height\\n0,0\");\n"
             "        do {\n"
             "            frame++;\n"
             "            jump.Step(`flags`);\n"
             "            float height = `height`;\n"
             "            Console.WriteLine(frame + \",\" + "
                              "height.ToString(\"G9\", CultureInfo.InvariantCulture));\n"
             "        } while (!(`landed`));\n"
             "    }\n"},

    {"gdscript", WITH_COLONS, .indent = "\t", .step_depth = 1,
     .true_word = "true", .false_word = "false",
     .float_type = "float", .int_type = "int", .bool_type = "bool",
     .demo_head = "extends SceneTree\n\n",
     .constant = "const `name` = `value`",
     .declare_open = "\n",
     .declare_field = "var `name`: `type`\n",
     .start_open = "\n\nfunc jump_start() -> void:\n",
     .start_field = "\t`name` = `value`\n",
     .start_close = "\n",
     .step_open = "func jump_step(`flags`) -> void:\n", .flag_parameter = "`name`: bool",
     .local = "var `name`: float = `value`",
     .floor = "floor", .ceil = "ceil",
     .due_function = "func jump_is_due(since_ground: int, since_press: int) -> bool:\n"
                     "\treturn `test`\n",
     .demo = "\n\nfunc _init() -> void:\n"
             "\tvar frame := 0\n"
             "\tjump_start()\n"
             "\tprint(\"frame,height\\n0,0\")\n"
             "\twhile frame == 0 or not (`landed`):\n"
             "\t\tframe += 1\n"
             "\t\tjump_step(`flags`)\n"
             "\t\tprint(\"%d,%.12f\" % [frame, `height`])\n"
             "\tquit()\n"},

    {"lua", .comment = "--", .indent = "  ", .step_depth = 1, .lacks_compound_assignment = true,
     .true_word = "true", .false_word = "false", .and_word = "and", .or_word = "or", .not_word = "not ",
     .if_open = "if `test` then", .else_if = "elseif `test` then", .otherwise = "else",
     .block_close = "end",
     .constant = "local `name` = `value`",
     .start_open = "\nlocal function jump_start()\n  return {\n",
     .start_field = "    `name` = `value`,\n",
     .start_close = "  }\nend\n",
     .step_open = "local function jump_step(jump`flags`)\n", .flag_parameter = "`name`",
     .step_close = "end\n",
     .state = "jump.", .demo_state = "jump.",
     .local = "local `name` = `value`",
     .repeat_open = "for _ = 1, `count` do",
     .takes_jump = true,
     .floor = "math.floor", .ceil = "math.ceil",
     .due_function = "local function jump_is_due(since_ground, since_press)\n"
                     "  return `test`\nend\n",
     .demo = "\nlocal jump = jump_start()\n"
             "local frame = 0\n"
             "print(\"frame,height\\n0,0\")\n"
             "repeat\n"
             "  frame = frame + 1\n"
             "  jump_step(jump`flags`)\n"
             "  print(string.format(\"%d,%.15g\", frame, `height`))\n"
             "until `landed`\n"},

    {"js", WITH_BRACES, .indent = "  ", .step_depth = 2,
     .constant = "const `name` = `value`;",
     .start_open = "\nclass Jump {\n  constructor() {\n",
     .start_field = "    this.`name` = `value`;\n",
     .start_close = "  }\n",
     .step_open = "  step(`flags`) {\n", .flag_parameter = "`name`",
     .step_close = "  }\n}\n",
     .state = "this.", .demo_state = "jump.",
     .local = "let `name` = `value`;",
     .repeat_open = "for (let substep = 0; substep < `count`; substep++) {",
     .floor = "Math.floor", .ceil = "Math.ceil",
     .due_function = "function jumpIsDue(since_ground, since_press) {\n  return `test`;\n}\n",
     .demo = "\nconst jump = new Jump();\n"
             "let frame = 0;\n"
             "console.log(\"frame,height\\n0,0\");\n"
             "do {\n"
             "  frame++;\n"
             "  jump.step(`flags`);\n"
             "  console.log(frame + \",\" + `height`);\n"
             "} while (!(`landed`));\n"},

    {"python", WITH_COLONS, .indent = "    ", .step_depth = 2,
     .true_word = "True", .false_word = "False",
     .constant = "`name` = `value`",
     .start_open = "\n\nclass Jump:\n    def __init__(self):\n",
     .start_field = "        self.`name` = `value`\n",
     .step_open = "    def step(self`flags`):\n", .flag_parameter = "`name`",
     .takes_self = true, .state = "self.", .demo_state = "jump.",
     .local = "`name` = `value`",
     .floor = "math.floor", .ceil = "math.ceil", .math_head = "import math\n\n",
     .due_function = "def jump_is_due(since_ground, since_press):\n    return `test`\n",
     .demo = "\n\nif __name__ == \"__main__\":\n"
             "    jump = Jump()\n"
             "    frame = 0\n"
             "    print(\"frame,height\\n0,0\")\n"
             "    while frame == 0 or not (`landed`):\n"
             "        frame += 1\n"
             "        jump.step(`flags`)\n"
             "        print(f\"{frame},{`height`:.15g}\")\n"},

    {"asm", .comment = ";", .fixed_point = true, .constant = "`name` equ `value`"},
    {"ca65", .comment = ";", .fixed_point = true, .hex_prefix = "$",
     .constant = "`name` = `value`"},
    {"rgbasm", .comment = ";", .fixed_point = true, .hex_prefix = "$",
     .constant = "DEF `name` EQU `value`"},

    {"c-int", IN_C, .fixed_point = true, .hex_prefix = "0x", .float_type = "long",
     .local = "long `name` = `value`;",
     .demo = C_DEMO("(double)`height` / `subpixels`")},
};
// clang-format on

const Syntax *syntax_at(int index) {
    return index < COUNT_OF(SYNTAXES) ? &SYNTAXES[index] : NULL;
}

const char *syntax_name_at(int index) {
    return index < COUNT_OF(SYNTAXES) ? SYNTAXES[index].name : NULL;
}

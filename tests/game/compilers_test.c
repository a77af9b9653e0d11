// A written constant still compiles and has the new value, by the real compiler or assembler; or
// the write is refused and the file is as it was.
#include "support/random.h"
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

// In `text`, "@" is the constant's name. It starts as 7 or -7.
typedef struct {
    const char *text;
    double largest; // the greatest magnitude that its type holds with that sign
    bool is_whole;
} Declaration;

typedef struct {
    const char *path;
    const char *head, *middle, *print, *tail; // declarations, then a `print` for each
    const char *run;
} Program;

enum { COPIES = 6, MAX_CONSTANTS = 100 };
#define ANY 1e9

static void add_named(Text *out, const char *template, int number) {
    for (const char *at = template; *at; at++)
        if (*at == '@')
            text_printf(out, "V%d", number);
        else
            text_add_char(out, *at);
    text_add_char(out, '\n');
}

// Small, just inside the range, just outside it, or far outside; with a fraction half of the time.
static double random_force(Random *random, const Declaration *declaration, int copy) {
    double edge = fmin(declaration->largest, 70000);
    double whole = copy == 0   ? edge
                   : copy == 1 ? edge + 1
                               : random_int(random, 1, copy == 2 ? 70000 : 120);
    return copy > 1 && copy % 2 ? whole + random_int(random, 1, 999999999) / 1e9 : whole;
}

// Returns the magnitude that the constant should now have.
static double write_force(const char *path, const char *target, const Declaration *declaration,
                          double force) {
    output_of("cp %s before", path);
    Run result = run("jumptune calc --link force=%s%s %s --force %.15g --gravity 100 --write", path,
                     target, *target == '@' ? "--subpixels 1" : "", force);
    double wanted = declaration->is_whole ? round(force) : force;
    if ((result.status == 0) != (wanted <= declaration->largest))
        FAIL_TEST("%s with %.15g: exit %d, %s", declaration->text, force, result.status,
                  result.err);
    if (result.status == 0)
        return wanted;
    output_of("cmp %s before", path);
    return 7;
}

static void assert_compiles_to_the_value(Program program, const Declaration *declarations,
                                         int kinds) {
    Random random = {11};
    Text source = {0};
    double expected[MAX_CONSTANTS];
    const int count = kinds * COPIES;
    assert_true(count <= MAX_CONSTANTS);
    text_add(&source, program.head);
    for (int i = 0; i < count; i++)
        add_named(&source, declarations[i % kinds].text, i);
    text_add(&source, program.middle);
    for (int i = 0; i < count; i++)
        add_named(&source, program.print, i);
    text_add(&source, program.tail);
    write_file(program.path, source.bytes);
    text_free(&source);
    for (int i = 0; i < count; i++)
        expected[i] = write_force(program.path, phrase(":V%d", i).text, &declarations[i % kinds],
                                  random_force(&random, &declarations[i % kinds], i / kinds));
    const char *at = output_of("%s", program.run);
    for (int i = 0; i < count; i++) {
        char *end;
        double value = strtod(at, &end);
        double sign = strstr(declarations[i % kinds].text, "-7") ? -1 : 1;
        if (end == at || fabs(sign * value - expected[i]) > 3e-6 * expected[i])
            FAIL_TEST("%s: %.15g, not %.15g", declarations[i % kinds].text, value, expected[i]);
        at = end;
    }
}

static void c_constants_compile_under_gcc(void **state) {
    static const Declaration DECLARATIONS[] = {
        {"float @ = 7;", ANY, false},           {"static const float @ = -7.0f;", ANY, false},
        {"double @ = 7.0;", ANY, false},        {"signed char @ = -7;", 128, true},
        {"unsigned char @ = 7;", 255, true},    {"const short @ = 7;", 32767, true},
        {"int16_t @ = -7;", 32768, true},       {"uint8_t @ = 7;", 255, true},
        {"unsigned short @ = 7;", 65535, true}, {"int @ = -7;", ANY, true},
        {"#define @ 7.0f", ANY, false},         {"enum { @ = 7 };", ANY, true}};
    (void)state;
    skip_without("gcc");
    assert_compiles_to_the_value((Program){"a.c", "#include <stdint.h>\n#include <stdio.h>\n",
                                           "int main(void) {\n", "printf(\"%.15g\\n\", (double)@);",
                                           "}\n", "gcc -Wall -Wextra -Werror a.c && ./a.out"},
                                 DECLARATIONS, COUNT_OF(DECLARATIONS));
}

static void csharp_constants_compile_under_mono(void **state) {
    static const Declaration DECLARATIONS[] = {{"static float @ = 7;", ANY, false},
                                               {"static float @ { get; set; } = -7;", ANY, false},
                                               {"static float @ => 7;", ANY, false},
                                               {"const decimal @ = 7;", ANY, false},
                                               {"static decimal @ = 7.0m;", ANY, false},
                                               {"static double @ = 7;", ANY, false},
                                               {"static sbyte @ = -7;", 128, true},
                                               {"static byte @ = 7;", 255, true},
                                               {"const short @ = 7;", 32767, true},
                                               {"static ushort @ = 7;", 65535, true},
                                               {"static int @ { get; } = 7;", ANY, true}};
    (void)state;
    skip_without("mcs");
    assert_compiles_to_the_value((Program){"A.cs", "class A {\n", "static void Main() {\n",
                                           "System.Console.WriteLine((double)@);", "}}\n",
                                           "mcs A.cs >&2 && LC_ALL=C mono A.exe"},
                                 DECLARATIONS, COUNT_OF(DECLARATIONS));
}

static void java_constants_compile_under_javac(void **state) {
    static const Declaration DECLARATIONS[] = {
        {"static float @ = 7;", ANY, false},   {"static final float @ = -7f;", ANY, false},
        {"static double @ = 7;", ANY, false},  {"static byte @ = 7;", 127, true},
        {"static byte @ = -7;", 128, true},    {"static final short @ = 7;", 32767, true},
        {"static long @ = 7L;", ANY, true},    {"static Float @ = 7f;", ANY, false},
        {"static Double @ = 7.0;", ANY, false}};
    (void)state;
    skip_without("javac");
    assert_compiles_to_the_value(
        (Program){"A.java", "class A {\n", "public static void main(String[] args) {\n",
                  "System.out.println((double)@);", "}}\n", "javac A.java && java A"},
        DECLARATIONS, COUNT_OF(DECLARATIONS));
}

static void rust_constants_compile_under_rustc(void **state) {
    static const Declaration DECLARATIONS[] = {
        {"const @: f32 = 7.0;", ANY, false},  {"const @: f64 = -7.;", ANY, false},
        {"const @: f32 = 7f32;", ANY, false}, {"const @: i8 = -7;", 128, true},
        {"static @: u8 = 7;", 255, true},     {"const @: i16 = 7i16;", 32767, true},
        {"const @: u32 = 7;", ANY, true}};
    (void)state;
    skip_without("rustc");
    assert_compiles_to_the_value((Program){"a.rs", "", "fn main() {\n",
                                           "println!(\"{}\", @ as f64);", "}\n",
                                           "rustc a.rs && ./a"},
                                 DECLARATIONS, COUNT_OF(DECLARATIONS));
}

// The operand is the last `bytes` of the output, with the low byte first.
static void assert_assembles_to_the_value(const char *path, const char *command, Declaration line,
                                          int bytes) {
    Random random = {12};
    for (int copy = 0; copy < COPIES; copy++) {
        write_file(path, phrase("%s\n", line.text).text);
        double expected = write_force(path, "@1", &line, random_force(&random, &line, copy));
        double value = strtod(output_of("%s && tail -c %d a.bin | od -An -t%c%d", command, bytes,
                                        strchr(line.text, '-') ? 'd' : 'u', bytes),
                              NULL);
        assert_near(fabs(value), expected, 0);
    }
}

static void operands_assemble_under_ca65(void **state) {
    static const char RUN[] = "ca65 a.s && ld65 -t none a.o -o a.bin";
    (void)state;
    skip_without("ca65");
    assert_assembles_to_the_value("a.s", RUN, (Declaration){"jump: .byte 7", 255, true}, 1);
    assert_assembles_to_the_value("a.s", RUN, (Declaration){" lda #7", 255, true}, 1);
    assert_assembles_to_the_value("a.s", RUN, (Declaration){" .word 7", 65535, true}, 2);
}

static void operands_assemble_under_nasm(void **state) {
    static const char RUN[] = "nasm -Werror a.asm -o a.bin";
    (void)state;
    skip_without("nasm");
    assert_assembles_to_the_value("a.asm", RUN, (Declaration){"jump db -7", 128, true}, 1);
    assert_assembles_to_the_value("a.asm", RUN, (Declaration){"jump: db 7", 255, true}, 1);
    assert_assembles_to_the_value("a.asm", RUN, (Declaration){"jump dw -7", 32768, true}, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(c_constants_compile_under_gcc),
        scratch_test(csharp_constants_compile_under_mono),
        scratch_test(java_constants_compile_under_javac),
        scratch_test(rust_constants_compile_under_rustc),
        scratch_test(operands_assemble_under_ca65),
        scratch_test(operands_assemble_under_nasm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

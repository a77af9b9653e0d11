// Numbers in and out, and the layers that bring them.
#include "settings/format.h"
#include "settings/parse.h"
#include "settings/scale.h"
#include "settings/value_format.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

static void every_way_of_writing_a_number_is_read(void **state) {
    static const struct {
        const char *text;
        double number;
        SettingId id;
        Form form;
    } CASES[] = {
        {"6.5", 6.5, SET_FORCE, FORM_NUMBER},
        {".4f", 0.4, SET_FORCE, FORM_NUMBER},
        {"-9.81f", 9.81, SET_FORCE, FORM_NUMBER},
        {"0.478d", 0.478, SET_FORCE, FORM_NUMBER},
        {" +22 ", 22, SET_FORCE, FORM_NUMBER},
        {"1e3", 1000, SET_FORCE, FORM_NUMBER},
        {"1_000", 1000, SET_FORCE, FORM_NUMBER},
        {"\xE2\x88\x92"
         "9.81",
         -9.81, SET_LEDGE, FORM_NUMBER},
        {"7/32", 0.21875, SET_FORCE, FORM_NUMBER},
        {"1f / 50f", 0.02, SET_FORCE, FORM_NUMBER},
        {"9.81*3", 29.43, SET_FORCE, FORM_NUMBER},
        {"(2*64)/900", 128.0 / 900, SET_FORCE, FORM_NUMBER},
        {"1+2*3-4", 3, SET_FORCE, FORM_NUMBER},
        {"$680", 6.5, SET_FORCE, FORM_NUMBER},
        {"0x680", 6.5, SET_FORCE, FORM_NUMBER},
        {"#$680", 6.5, SET_FORCE, FORM_NUMBER},
        {"-$50", 0.3125, SET_FORCE, FORM_NUMBER},
        {"680h", 6.5, SET_FORCE, FORM_NUMBER},
        {"1664sp", 6.5, SET_FORCE, FORM_NUMBER},
        {"$F980", 6.5, SET_FORCE, FORM_NUMBER},
        {"$0F980", 249.5, SET_FORCE, FORM_NUMBER},
        {"0x1f", 31.0 / 256, SET_FORCE, FORM_NUMBER},
        {"6,5", 6.5, SET_FORCE, FORM_NUMBER},
        {"0,219", 0.219, SET_FORCE, FORM_NUMBER},
        {"010", 10, SET_FORCE, FORM_NUMBER},
        {"0x200", 512, SET_SUBPIXELS, FORM_NUMBER},
        {"15", 15, SET_HOLD, FORM_NUMBER},
        {"15frames", 15, SET_HOLD, FORM_NUMBER},
        {"0.3s", 0.3, SET_HOLD, FORM_SECONDS},
        {"300ms", 0.3, SET_HOLD, FORM_SECONDS},
        {"FULL", 0, SET_HOLD, FORM_WORD},
        {"195px", 195, SET_LEDGE, FORM_NUMBER},
        {"2.5tiles", 40, SET_LEDGE, FORM_NUMBER},
        {"5body", 195, SET_LEDGE, FORM_NUMBER},
        {"2.5x", 2.5, SET_FALL_GRAVITY, FORM_MULTIPLE},
        {"0e999", 0, SET_FORCE, FORM_NUMBER},
        {"explicit", ORDER_MOVE_FIRST, SET_ORDER, FORM_NUMBER},
        {"verlet", ORDER_AVERAGE, SET_ORDER, FORM_NUMBER},
        {"Semi_Implicit", ORDER_GRAVITY_FIRST, SET_ORDER, FORM_NUMBER},
    };
    Settings context = settings_from("--tile 16 --body 39");
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Value value;
        Error error;
        assert_ok(parse_value(setting_at(CASES[i].id), CASES[i].text, &context, &value, &error),
                  error);
        assert_near(value.number, CASES[i].number, 1e-15 * fabs(CASES[i].number));
        assert_int_equal(value.form, CASES[i].form);
    }
}

static void assert_value_refused(SettingId id, const char *text, Status status,
                                 const char *reason) {
    Settings context = settings_defaults();
    Value value;
    Error error;
    if (parse_value(setting_at(id), text, &context, &value, &error))
        FAIL_TEST("\"%s\" was accepted", text);
    assert_contains(error.message, reason);
    assert_contains(error.message, setting_at(id)->name);
    assert_int_equal(error.status, status);
}

static void bad_values_say_why(void **state) {
    static const struct {
        SettingId id;
        const char *text, *reason;
    } CASES[] = {
        {SET_GRAVITY, "0", "gravity: \"0\" must be above 0"},
        {SET_FORCE, "nan", "not a number"},
        {SET_FORCE, "inf", "not a number"},
        {SET_FORCE, "", "not a number"},
        {SET_FORCE, "1/0", "divides by zero"},
        {SET_FORCE, "(1", "bracket"},
        {SET_FORCE, "6.5.1", "unexpected"},
        {SET_FORCE, "2x", "unexpected"},
        {SET_FORCE, "1,000", "1000 or 1.000"},
        {SET_HOLD, "0.3", "0.3s"},
        {SET_HOLD, "-1", "0 or more"},
        {SET_LEDGE, "2tiles", "needs tile"},
        {SET_CUT_SCALE, "1.5", "from 0 to 1"},
        {SET_SUBPIXELS, "2.5", "whole"},
        {SET_ORDER, "avrage", "did you mean average?"},
    };
    (void)state;
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_value_refused(CASES[i].id, CASES[i].text, STATUS_BAD_INPUT, CASES[i].reason);
}

static void limits_hold_to_the_letter(void **state) {
    static const char *const TOO_FAR[] = {"1.1e9", "9e-10", "1e999", "1e-999", "1e999-1e999"};
    char text[300] = {0};
    (void)state;
    for (int i = 0; i < COUNT_OF(TOO_FAR); i++)
        assert_value_refused(SET_FORCE, TOO_FAR[i], STATUS_NO_ANSWER, "limit");
    assert_near(settings_from("--force 1e9 --gravity 1e-9").value[SET_FORCE].number, 1e9, 0);

    Settings settings = settings_defaults();
    Error error;
    memset(text, '0', 256);
    assert_ok(parse_into(&settings, SET_FORCE, text, &error), error);
    text[256] = '0';
    assert_value_refused(SET_FORCE, text, STATUS_NO_ANSWER, "256 characters");

    memset(text, '(', 33);
    memset(text + 34, ')', 33);
    text[67] = '\0';
    assert_value_refused(SET_FORCE, text, STATUS_NO_ANSWER, "32 brackets");
    text[66] = '\0';
    assert_ok(parse_into(&settings, SET_FORCE, text + 1, &error), error);
}

static void data_has_15_digits_and_no_noise(void **state) {
    (void)state;
    assert_string_equal(format_data(0.1 + 0.2).text, "0.3");
    assert_string_equal(format_data(2.0 / 3).text, "0.666666666666667");
    assert_string_equal(format_data(-0.0).text, "0");
    assert_string_equal(format_data(1e-5).text, "0.00001");
    assert_string_equal(format_data(999.9999999999999).text, "1000");
    assert_string_equal(format_number(12345678.9).text, "12345678.9");
    assert_string_equal(format_number(123456789012.3).text, "123456789012");
    assert_string_equal(format_ratio(6.5 / 0.21875).text, "29.714");
    assert_string_equal(format_ratio(30.00004).text, "30.00004");
}

static void formatting_agrees_with_the_c_library(void **state) {
    Random random = {4};
    (void)state;
    for (int i = 0; i < 50000; i++) {
        double value = i % 2 ? exp(random_between(&random, -25, 40))
                             : random_int(&random, -99999, 99999) / 64.0;
        int digits = random_int(&random, 1, DIGITS_DATA);
        assert_near(strtod(format_data(value).text, NULL),
                    strtod(phrase("%.15g", value).text, NULL), 0);
        assert_near(round_to_digits(value, digits),
                    strtod(phrase("%.*g", digits, value).text, NULL), 0);
        assert_near(strtod(format_exact(value).text, NULL), value, 0);
    }
}

static void later_layers_win_wherever_they_stand(void **state) {
    (void)state;
    Settings settings = settings_from("--force 7 --preset sonic");
    assert_near(settings.value[SET_FORCE].number, 7, 0);
    assert_near(settings.value[SET_GRAVITY].number, 0x38 / 256.0, 0);

    settings = settings_from("--rate 120 --engine unity2d");
    assert_near(settings.value[SET_RATE].number, 120, 0);
    assert_near(settings.value[SET_GRAVITY].number, 9.81, 0);
    assert_near(settings.value[SET_TIMER].number, TIMER_FLOAT32, 0);

    // A preset is whole, so its 60 Hz beats the engine's 50.
    assert_near(settings_from("--engine unity2d --preset celeste").value[SET_RATE].number, 60, 0);
    assert_near(settings_from("--preset cave-story --subpixels off").value[SET_FORCE].number,
                0x500 / 512.0, 0);
    assert_near(settings_from("--force $500 --subpixels 512").value[SET_FORCE].number, 2.5, 0);
}

static void changing_units_keeps_the_arc(void **state) {
    Random random = {5};
    (void)state;
    for (int i = 0; i < 1000; i++) {
        Settings settings = random_jump(&random);
        // A whole speed is another speed in other units.
        if (settings.value[SET_ENGINE].number != ENGINE_PLAIN ||
            settings.value[SET_ROUND_SPEED].number != ROUND_OFF)
            continue;
        OracleResult expected = oracle_simulate(&settings);
        scale_to_units(&settings, (Units)(i % UNITS_COUNT));
        Jump jump = settings_jump(&settings);
        assert_near(outcome_of(&jump).height, expected.height, 1e-11 * expected.height);
        assert_int_equal(outcome_of(&jump).air_frames, expected.air_frames);
    }
}

static void large_hex_does_not_read_back_as_negative(void **state) {
    (void)state;
    Settings settings = settings_from("--subpixels 256 --force 200");
    assert_string_equal(format_value_hex(&settings, SET_FORCE).text, "$0C800");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_a_number_is_read),
        cmocka_unit_test(bad_values_say_why),
        cmocka_unit_test(limits_hold_to_the_letter),
        cmocka_unit_test(data_has_15_digits_and_no_noise),
        cmocka_unit_test(formatting_agrees_with_the_c_library),
        cmocka_unit_test(later_layers_win_wherever_they_stand),
        cmocka_unit_test(changing_units_keeps_the_arc),
        cmocka_unit_test(large_hex_does_not_read_back_as_negative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The keywords and templates of each language that a jump can be exported to.
//
// In a template, a word between backquotes is a placeholder: `name`, `value`, `type`, `test`,
// `count`, `flags` (the step's parameters, or its arguments), `landed`, `height` or `subpixels`. A
// NULL template prints nothing.
#ifndef JUMPTUNE_EXPORT_SYNTAX_H
#define JUMPTUNE_EXPORT_SYNTAX_H

#include <stdbool.h>

typedef struct {
    const char *name;
    const char *integer_variant; // the name of the language's fixed-point form, if it has one
    const char *comment;
    const char *indent;
    const char *float_suffix;
    bool pascal_case;       // JumpForce, not JUMP_FORCE
    bool fixed_point;       // speeds are whole subpixels a frame, and ratios are 256ths
    const char *hex_prefix; // NULL to write hex as the user does
    bool lacks_compound_assignment;
    int depth;      // of indentation, for constants
    int step_depth; // and for the body of the step

    const char *head, *demo_head, *tail;
    const char *constant;
    const char *float_type, *int_type, *bool_type;
    const char *true_word, *false_word, *and_word, *or_word, *not_word;
    const char *floor, *ceil; // the functions' names
    const char *math_head;    // the import or include that they need

    const char *declare_open, *declare_field, *declare_close;
    const char *start_open, *start_field, *start_close;
    const char *step_open, *flag_parameter, *step_close;
    const char *due_function; // the function that applies the coyote time and the jump buffer
    const char *state;        // what goes before a field's name in the step
    const char *demo_state;   // and in the demo

    const char *local, *if_open, *else_if, *otherwise, *repeat_open, *block_close, *statement_end;
    const char *demo;
    bool takes_jump; // the step's first argument is the jump
    bool takes_self; // the step declares the jump as a parameter, but calls do not pass it
} Syntax;

// NULL past the last.
const Syntax *syntax_at(int index);
const char *syntax_name_at(int index);

#endif

// The syntax tree, which has one form for every language.
//
// The parser is tolerant. What it cannot parse becomes an opaque node, and parsing goes on.
#ifndef JUMPTUNE_SOURCE_TREE_H
#define JUMPTUNE_SOURCE_TREE_H

#include "base/arena.h"
#include "base/list.h"
#include "source/token.h"

// Beside each kind are its children, in order; [these] may be missing.
typedef enum {
    NODE_OPAQUE,   // whatever could be parsed inside it
    NODE_NUMBER,   //
    NODE_STRING,   // `name` is its text
    NODE_NAME,     //
    NODE_MEMBER,   // object
    NODE_INDEX,    // object, [index]
    NODE_CALL,     // callee, arguments; `type` is its first type argument
    NODE_UNARY,    // operand
    NODE_BINARY,   // left, right
    NODE_CAST,     // operand
    NODE_LIST,     // items: a tuple, an array, or the parameters of a function
    NODE_TABLE,    // pairs and items: a table, a dictionary or the fields of a `type`
    NODE_PAIR,     // value: an entry of a table, or a named argument
    NODE_ASSIGN,   // target, value; `operation` is set for "+=" and its like
    NODE_DECLARE,  // [value], or for a property its getter
    NODE_FUNCTION, // list of parameters, body, [the table or class that it is defined for]
    NODE_CLASS,    // list of bases, body
    NODE_ENUM,     // members
    NODE_IMPORT,   // `name` is bound to the module `type`, or to its member [name]
    NODE_BLOCK,    // statements
    NODE_IF,       // condition, then, [else]; also "a ? b : c"
    NODE_WHILE,    // condition, body, [step]
    NODE_EACH,     // variable, collection, body
    NODE_RANGE,    // first, last, [step]: a collection
    NODE_SWITCH,   // subject, cases
    NODE_CASE,     // list of labels, body; no label for the default
    NODE_WITH,     // object, body
    NODE_RETURN,   // [value]
    NODE_BREAK,    //
    NODE_CONTINUE  //
} NodeKind;

typedef enum {
    OP_NONE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_FLOOR_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_IN,
    OP_AND,
    OP_OR,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_IF_NULL,
    OP_NEGATE,
    OP_NOT,
    OP_AWAIT,
    OP_OTHER
} Operation;
_Static_assert(OP_GREATER_EQUAL == OP_LESS + 3 && OP_NOT_EQUAL == OP_LESS + 5 &&
                   OP_IN == OP_LESS + 6,
               "the orderings, and then the other comparisons, are tested as ranges");
_Static_assert(OP_NONE == 0 && OP_ADD == 1 && OP_SUBTRACT == 2,
               "=, += and -= are tested as a range");

typedef enum {
    NODE_IS_STATIC = 1 << 0,      // or constant: one for all instances
    NODE_IS_EXPORTED = 1 << 1,    // an engine's editor can set it
    NODE_IS_INFERRED = 1 << 2,    // it takes the type of its value
    NODE_IS_PROPERTY = 1 << 3,    // reading it calls its getter
    NODE_IS_LATE = 1 << 4,        // Godot's onready and setget; or a++, which gives a's old value
    NODE_IS_NEW = 1 << 5,         // a call with "new"
    NODE_PASSES_SELF = 1 << 6,    // Lua's a:b, as a member or a function
    NODE_IS_LOCAL = 1 << 7,       // an assignment that also declares its targets
    NODE_IS_FLOAT = 1 << 8,       // a number
    NODE_IS_INCLUSIVE = 1 << 9,   // a range that includes its last value
    NODE_FALLS_THROUGH = 1 << 10, // a switch whose cases run on into the next
    NODE_IS_ATTRIBUTE = 1 << 11,  // a constructor's initialiser, or a Python @x.setter
    NODE_IS_GLOBAL = 1 << 12,     // "global x", "globalvar", "extern", or a macro
    NODE_IS_EXPRESSION = 1 << 13, // a function that is a value, and not a statement
    NODE_IS_VALUE_TYPE = 1 << 14, // a class that is declared with "struct"
    NODE_IS_REFERENCE = 1 << 15   // a parameter that is "ref" or "out"
} NodeFlag;

typedef struct Node {
    struct Node *first, *next, *parent;
    Symbol name, type; // NULL for none
    double number;
    uint32_t start, end; // offsets in the text
    uint32_t name_start;
    int line;
    int file;          // as given to the parser
    uint8_t kind;      // a NodeKind
    uint8_t operation; // an Operation
    uint16_t flags;    // NodeFlags
    uint32_t marks;    // for whoever reads the tree; 0 at first
} Node;

typedef LIST_OF(Node *) Nodes;

// Starts as {0}.
typedef struct {
    Arena arena;
    Node *root; // a block
} Tree;

// Adds the next part of the text to the tree's root. False at the end.
bool tree_parse_part(Tree *tree, Lexer *lexer, int file);
Tree tree_parse(const Text *text, const Language *language, int file);
void tree_free(Tree *tree);

// NULL past the last.
Node *node_child(const Node *node, int index);
int node_child_count(const Node *node);

// The next node in a walk over `root` and all below it, parents first; NULL after the last.
Node *node_walk(const Node *node, const Node *root);

// As node_walk, but skips the descendants of `node`.
Node *node_walk_skip_children(const Node *node, const Node *root);

// As node_walk, but visits a function without what is inside it.
Node *node_walk_outside_functions(const Node *node, const Node *root);

// The nearest ancestor of that kind; NULL for none.
Node *node_enclosing(const Node *node, NodeKind kind);

// The name that an expression ends in: "y" for a.b.y, a["y"] and y(). NULL for none.
Symbol node_last_name(const Node *node);

// Whether two expressions are written alike.
bool nodes_match(const Node *a, const Node *b);

static inline bool node_is(const Node *node, NodeKind kind) {
    return node && node->kind == kind;
}

#endif

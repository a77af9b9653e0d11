#include "game/guess/words.h"

#include <ctype.h>
#include <strings.h>

// A fragment matches anywhere in a name. A whole word must match one of the name's words exactly.
static const struct {
    WordKind kind;
    const char *fragments, *whole_words;
} WORDS[] = {
    {WORD_JUMP, "jump jmp saut salt pulo pular sprung zipla skok", "hop leap flap pula"},
    {WORD_GRAVITY, "grav grv schwerkraft", "g"},
    {WORD_SPEED, "veloc speed spd vitesse momentum motion vsp hsp yvel xvel vely velx velv impulse",
     "vel v vy vx dy dx yv xv ysp xsp movement change direction sp"},
    {WORD_VERTICAL, "vert vsp yvel vely yspeed speedy yspd ypos posy centery yplayer playery",
     "y vy dy yv ysp py top bottom"},
    {WORD_HORIZONTAL, "horiz hsp xvel velx xspeed speedx xspd xpos posx centerx",
     "x vx dx xv xsp px left right"},
    {WORD_POSITION, "posit rect hitbox location translation origin coord",
     "pos box center bounds loc"},
    {WORD_GROUND, "ground floor landed standing suelo chao boden",
     "sol feet foot below down bottom platform"},
    {WORD_ON_GROUND,
     "grounded onground onfloor ontheground isground isfloor landed standing onplatform "
     "touchingground ensuelo nochao touchground",
     ""},
    {WORD_AIR, "airborn falling jumping midair inair", "air"},
    {WORD_IN_AIR, "airborn midair inair", ""},
    {WORD_COLLISION,
     "colli colid overlap intersect touch meeting solid raycast boxcast circlecast linecast "
     "spherecast capsulecast contact blocked obstacle instanceplace instanceposition hittest "
     "checksphere",
     "cast hits hit col coll tile fget mget"},
    {WORD_SPECIAL,
     "wall ladder climb water swim dash hurt damag death dying knock stun ceil roof frombelow "
     "crouch duck "
     "slid slope ledge grab hang glid attack shoot bounc spring trampol double stomp pound paus "
     "gameover frozen freez invinc cheat debug rope hook power boost super respawn lava spike "
     "fly jetpack menu cutscene dialog disabl lock kill finish victory invert revers flip noclip",
     "dead die died hit roll rolling head win won over god extra air second"},
    {WORD_INPUT, "input key button press btn cursor joy gamepad controls action",
     "space pad held hold holding controller"},
    {WORD_PLAYER,
     "player hero mario sonic character avatar jugador joueur spieler protagonist jogador",
     "plr pl p p1 me dude"},
    {WORD_ENEMY,
     "enem monster boss npc bullet projectile particle coin goomba koopa slime zombie camera ghost",
     "ai mob bot item cam"},
    {WORD_ENABLING,
     "alive activ enabl running playing focus authority valid ready started loaded control exist "
     "allow initial visible",
     "can mine owner local play run"},
    {WORD_TIME_STEP, "deltatime timestep frametime timedelta fixeddt", "dt delta elapsed"},
    {WORD_DRAWING, "draw render anim sound audio particle sfx music blit", "ui hud image images"},
    {WORD_SET_UP, "init creat setup constructor awake ready spawn reset", "new load start make"},
    {WORD_UPDATE, "update process tick physics frame loop", "step move run"},
    {WORD_QUANTITY,
     "time count dist layer mask radius length size offset height width force fric accel level max "
     "min limit angle normal point",
     "check"},
    {WORD_PAST, "prev", "was last old"},
    {WORD_RELEASE, "releas cancel keyup", "cut stop end min low short"},
    {WORD_SAMPLE, "example sample addon plugin recovery backup librar unused deprecated",
     "test tests spec demo demos old lib libs copy editor"},
};

// Words that contain one of the fragments above by accident, as "player" contains "layer".
static const struct {
    const char *word;
    unsigned kinds;
} LOOKALIKES[] = {
    {"player", WORD_PLAYER},
    {"background", 0},
    {"foreground", 0},
    {"playground", 0},
    {"change", 0},
    {"clock", 0},
    {"blocked", WORD_COLLISION},
    {"block", 0},
    {"andslide", 0},
    {"jumppower", WORD_JUMP},
    {"direct", 0},
    {"correct", 0},
    {"inactiv", 0},
    {"deactiv", 0},
    {"invalid", 0},
    {"proper", 0},
    {"skill", 0},
    {"fraction", 0},
    {"interaction", 0},
    {"already", 0},
    {"finit", 0},
    {"monkey", 0},
    {"animal", 0},
    {"convert", 0},
    {"vertex", 0},
    {"vertices", 0},
};

static bool has_fragment(const char *name, const char *fragments) {
    for (size_t length; *fragments; fragments += length + (fragments[length] == ' ')) {
        length = strcspn(fragments, " ");
        for (const char *at = name; (at = strchr(at, *fragments)); at++)
            if (strncmp(at, fragments, length) == 0)
                return true;
    }
    return false;
}

// Words end at "_", at a capital after a small letter, and before the last of several capitals.
static size_t word_length(const char *at) {
    size_t length = 1;
    while (isalnum((unsigned char)at[length]) &&
           !(isupper((unsigned char)at[length]) &&
             (!isupper((unsigned char)at[length - 1]) || islower((unsigned char)at[length + 1]))))
        length++;
    return length;
}

static unsigned classify_name(Symbol name) {
    Phrase folded = phrase("%s", symbol_folded(name));
    unsigned kinds = 0;
    for (int i = 0; i < COUNT_OF(LOOKALIKES); i++) {
        for (char *at = folded.text; (at = strstr(at, LOOKALIKES[i].word));) {
            memset(at, ' ', strlen(LOOKALIKES[i].word));
            kinds |= LOOKALIKES[i].kinds;
        }
    }
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        kinds |= has_fragment(folded.text, WORDS[i].fragments) ? WORDS[i].kind : 0;
    for (const char *at = name; *at;) {
        size_t length = isalnum((unsigned char)*at) ? word_length(at) : 1;
        Symbol word = symbol_folded(symbol_from_span(at, length));
        for (int i = 0; i < COUNT_OF(WORDS); i++)
            kinds |= symbol_among(word, WORDS[i].whole_words) ? WORDS[i].kind : 0;
        at += length;
    }
    return kinds;
}

unsigned words_of(Symbol name) {
    const uint64_t is_known = (uint64_t)1 << 32;
    if (!name)
        return 0;
    uint64_t *memo = symbol_memo(name);
    if (*memo == 0)
        *memo = is_known | classify_name(name);
    return (unsigned)*memo;
}

unsigned words_in(const Node *node) {
    unsigned kinds = 0;
    for (const Node *below = node; below; below = node_walk(below, node))
        kinds |= words_of(below->name);
    return kinds;
}

unsigned words_in_path(const char *path, const char *root) {
    const bool has_root = root && strcmp(root, ".") != 0;
    if (has_root && strncmp(path, root, strlen(root)) == 0)
        path += strlen(root);
    return words_of(symbol_from(path));
}

bool words_name_height(Symbol name) {
    unsigned kinds = words_of(name);
    if (!(kinds & WORD_VERTICAL) ||
        (kinds & (WORD_SPEED | WORD_GRAVITY | WORD_QUANTITY | WORD_JUMP | WORD_PAST)))
        return false;
    return (kinds & (WORD_POSITION | WORD_PLAYER)) ||
           symbol_among(symbol_folded(name),
                        "y my py ypos posy top bottom centery worldy realy truey");
}

bool words_name_health(Symbol name) {
    name = symbol_folded(name);
    return name && (strstr(name, "health") || symbol_among(name, "hp currenthp lives life"));
}

bool words_contain(Symbol name, const char *fragments) {
    return name && has_fragment(symbol_folded(name), fragments);
}

bool words_suggest(Symbol name, const char *fragments) {
    enum { LONGEST_AMBIGUOUS = 4 }; // "roll" is in "controller"
    for (size_t length; name && *fragments; fragments += length + (fragments[length] == ' ')) {
        length = strcspn(fragments, " ");
        if (length > LONGEST_AMBIGUOUS &&
            strstr(symbol_folded(name), symbol_from_span(fragments, length)))
            return true;
        for (const char *at = name; *at; at += isalnum((unsigned char)*at) ? word_length(at) : 1)
            if (strncasecmp(at, fragments, length) == 0)
                return true;
    }
    return false;
}

bool words_name_menu(Symbol name) {
    return words_contain(name, "menu title select credit splash gameover ending");
}

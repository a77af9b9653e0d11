#include "game/engines/known.h"

#include <string.h>

// Node, CanvasItem, Node2D and Node3D, the classes of bodies, and GDScript's own functions. The
// world is Engine, the physics servers, and the project's [physics] section.
const KnownEngine KNOWN_GODOT = {
    .body = {.modelled = "velocity linearvelocity mass gravityscale lineardamp lineardampmode "
                         "customintegrator",
             .harmless =
                 "script name owner process* physicsinterpolation* resetphysicsinterpolation "
                 "uniquenameinowner editor* meta* pausemode multiplayer* networkmaster rpc* rset* "
                 "queuefree free removechild reparent calldeferred displayfolded flip* movechild "
                 "addsibling removefromgroup propagate* deferred disconnect notif* createtween "
                 "visible show hide modulate selfmodulate zindex zasrelative ysort* texture* "
                 "material useparentmaterial lightmask visibility* toplevel astoplevel "
                 "showbehindparent clipchildren queueredraw update draw* position global* rotat* "
                 "scale applyscale skew transform basis quaternion translation lookat* "
                 "orthonormalize forceupdatetransform collision* input* disablemode "
                 "addcollisionexceptionwith removecollisionexceptionwith floor* applyfloorsnap "
                 "wall* slideonceiling maxslides safemargin platform* movingplatform* updirection "
                 "motion* synctophysics axislockangular* axislocklinearx axislocklinearz movelockx "
                 "movelockz lockrotation angular* inertia applytorque* constanttorque addtorque "
                 "addconstanttorque appliedtorque layers shapeowner* createshapeowner "
                 "removeshapeowner testmo* centerofmass* physicsmaterialoverride friction bounce "
                 "cansleep sleeping contact* maxcontactsreported continuouscd mode freezemode "
                 "freeze=false print* push* assert randomize seed breakpoint super"},
    .world = {
        .modelled = "defaultgravity defaultgravityvector defaultlineardamp physicstickspersecond "
                    "physicsfps iterationspersecond",
        .harmless =
            "timescale maxfps targetfps printerror* registersingleton defaultangulardamp "
            "sleep* timebeforesleep runonseparatethread threadmodel enable* physicsjitterfix "
            "physicsinterpolation maxphysicsstepsperframe solver* contact* defaultcontactbias "
            "defaultconstraintbias usebvh bvh* bp* cellsize largeobject* activesoft* "
            "physicsengine=default physicsengine=godotphysics* physicsengine=jolt* "
            "physicsengine=bullet"}};

// Rigidbody, Rigidbody2D and CharacterController. The world is Physics, Physics2D and their
// settings.
const KnownEngine KNOWN_UNITY = {
    .body = {.modelled =
                 "velocity* linearvelocity* mass gravityscale drag lineardrag lineardamping "
                 "usegravity iskinematic bodytype=0 bodytype=1",
             .harmless =
                 "bodytype=dynamic simulated=1 simulated=true useautomass objecthideflags "
                 "correspondingsourceobject prefab* gameobject serializedversion name tag "
                 "transform enabled position rotation moverotation angular* maxangularvelocity "
                 "addtorque addrelativetorque automatic* resetcenterofmass resetinertiatensor "
                 "publishtransform constraints freezerotation fixedangle centerofmass inertia* "
                 "implicit* interpolat* collisiondetection* detectcollisions "
                 "usefullkinematiccontacts material sharedmaterial includelayers excludelayers "
                 "layeroverridepriority providescontacts istrigger sleep* wakeup solver* "
                 "maxdepenetrationvelocity height center radius stepoffset slopelimit skinwidth "
                 "minmovedistance cast sweeptest* overlap*"},
    .world = {
        .modelled = "gravity",
        .harmless =
            "maxtranslationspeed=100 simulationmode=0 autosimulation=1 usesubstepping=0 "
            "objecthideflags serializedversion default* velocity* position* "
            "maxlinearcorrection maxangular* maxrotationspeed baumgarte* timetosleep "
            "linearsleeptolerance angularsleeptolerance sleep* bounce* contact* job* "
            "simulationlayers usesubstepcontacts maxsubstepcount minsubstepfps quer* raycast* "
            "callbacksondisable reusecollisioncallbacks invokecollisioncallbacks "
            "autosynctransforms synctransforms changestopscallbacks deletestopscallbacks "
            "minpenetration* gizmo* alwaysshowcolliders show* collider* layercollisionmatrix "
            "physicslowlevelsettings ignore* overlap* linecast* boxcast* circlecast* "
            "spherecast* capsulecast* computepenetration enable* cloth* broadphasetype world* "
            "friction* improvedpatchfriction solver* fastmotionthreshold scratchbuffer* "
            "currentbackendid scene* generateontriggerstayevents incrementalstaticbroadphase "
            "releasescenebuffers logverbosity"}};

// The built-in variables and functions that move an instance.
const KnownEngine KNOWN_GAMEMAKER = {
    .body = {.modelled = "vspeed hspeed gravity",
             .harmless = "friction=0 speed=0 gravitydirection=270 phyfixedrotation",
             .others =
                 "friction speed gravitydirection motion* movetowardspoint pathstart pathspeed mp* "
                 "phy*"},
    .world = {.modelled = "roomspeed", .harmless = "", .others = "physicsworld*"},
    .has_only_functions = true};

// Arcade Physics in Phaser 2 and 3, and the setters of a sprite.
const KnownEngine KNOWN_PHASER = {
    .body = {.modelled = "velocity gravity drag acceleration maxvelocity allowgravity usedamping",
             .harmless =
                 "allowdrag=true moves=true enable=true bounce* worldbounce collideworldbounds "
                 "onworldbounds oncollide onoverlap checkcollision* collision* collides* custom* "
                 "boundsrectangle immovable pushable slidefactor friction* mass size circle offset "
                 "origin* angular* maxangular allowrotation rotation angle position x y z debug* "
                 "syncbounds updatefromgameobject reset stop tilepadding scale* display* depth "
                 "tint* alpha flip* visible active name data* state texture frame pipeline* "
                 "postpipeline blendmode scrollfactor interactive mask crop",
             .others = "allowdrag moves enable maxspeed deltamax directcontrol"},
    .world = {.modelled = "gravity fps",
              .harmless =
                  "timescale=1 ispaused=false fixedstep customupdate=false debug* drawdebug "
                  "createdebuggraphic bounds* x y width height checkcollision overlap* tilebias "
                  "forcex maxentries usetree enable* disable* add* remove* collide* wrap on once "
                  "off",
              .others = "timescale ispaused customupdate"}};

// Matter's Body, Engine and World, also as Phaser wraps them.
const KnownEngine KNOWN_MATTER = {
    .body = {.modelled = "velocity force mass frictionair",
             .harmless =
                 "isstatic=false ignoregravity=false timescale=1 position translate angle angular* "
                 "rotat* fixedrotation inertia centre center torque friction frictionstatic "
                 "restitution bounce slop sensor issensor sleep* awake collision* collides* "
                 "oncollide* body rectangle circle label play stop render plugin parts vertices x "
                 "y origin* size display* scale depth tint* alpha flip* visible active name data* "
                 "state texture frame pipeline* interactive",
             .others = "isstatic ignoregravity timescale density inversemass gravityscale"},
    .world = {.modelled = "gravity",
              .harmless =
                  "debug* drawdebug createdebuggraphic bounds* add* remove* convert* on once off "
                  "timescale=1 scale=0.001 enablesleeping positioniterations velocityiterations "
                  "constraintiterations",
              .others = "timescale scale"}};

// love.physics, and windfield's colliders.
const KnownEngine KNOWN_LOVE = {
    .body = {.modelled = "",
             .harmless =
                 "type=dynamic active=true position x y angle angular* applytorque "
                 "applyangularimpulse fixedrotation inertia bullet awake sleepingallowed userdata "
                 "object collisionclass* presolve postsolve restitution friction category mask "
                 "groupindex filterdata sensor draw",
             .others = "type"},
    .world = {.modelled = "",
              .harmless =
                  "callbacks contactfilter sleepingallowed addcollisionclass* draw query* raycast "
                  "explicitcollisionevents translateorigin",
              .others = "type"}};

// pymunk's Body and Space.
const KnownEngine KNOWN_PYMUNK = {
    .body = {.modelled = "velocity mass",
             .harmless = "position angle angular* moment torque activate",
             .others = "velocityfunc positionfunc force bodytype"},
    .world = {.modelled = "gravity",
              .harmless = "damping=1 add* remove* oncollision debugdraw reindex*",
              .others = "damping"}};

static bool is_entry_for(const char *entry, size_t length, const char *text) {
    if (entry[length - 1] == '*')
        return strncmp(entry, text, length - 1) == 0;
    return strlen(text) == length && strncmp(entry, text, length) == 0;
}

bool known_list_has(const char *list, Symbol name, Symbol value) {
    Symbol pair = value ? symbol_printf("%s=%s", name, value) : name;
    for (size_t length; *list; list += length + strspn(list + length, " ")) {
        length = strcspn(list, " ");
        if (is_entry_for(list, length, memchr(list, '=', length) ? pair : name))
            return true;
    }
    return false;
}

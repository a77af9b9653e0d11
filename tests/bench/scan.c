// Reading large projects, and odd ones.
#include "bench/measure.h"
#include "support/shell.h"

static void write_text(Phrase path, Text *text) {
    write_file(path.text, text->bytes);
    text_truncate(text, 0);
}

// About 4 KB each. One in ten has a jump of its own, which no button starts.
static void write_script(const char *folder, int number, Text *text) {
    text_printf(text, "using UnityEngine;\n\npublic class Thing%d : MonoBehaviour {\n", number);
    for (int i = 0; i < 12; i++)
        text_printf(text,
                    "    // How far part %d has turned.\n    public float turn%d = %d.5f;\n"
                    "    void Turn%d(Thing%d other) {\n"
                    "        if (other != null && turn%d < other.turn%d)\n"
                    "            turn%d = Mathf.Lerp(turn%d, other.turn%d, Time.deltaTime * 2f);\n"
                    "        transform.Rotate(0, 0, turn%d);\n    }\n",
                    i, i, number, i, number / 2, i, i, i, i, i, i);
    if (number % 10 == 0)
        text_add(text, "    public float jumpSpeed = 3f;\n    void Hop() {\n"
                       "        GetComponent<Rigidbody2D>().velocity = Vector2.up * jumpSpeed;\n"
                       "    }\n");
    text_add(text, "}\n");
    write_text(phrase("%s/Assets/Thing%d.cs", folder, number), text);
    text_printf(text, "fileFormatVersion: 2\nguid: %032x\n", (unsigned)number + 1);
    write_text(phrase("%s/Assets/Thing%d.cs.meta", folder, number), text);
}

// A megabyte each.
static void write_scene(const char *folder, int number, int scripts, Text *text) {
    text_add(text, "%YAML 1.1\n");
    for (int id = 10; text->length < 1000000; id += 3)
        text_printf(text,
                    "--- !u!1 &%d\nGameObject:\n  m_Name: Thing %d\n  m_IsActive: 1\n"
                    "--- !u!4 &%d\nTransform:\n  m_GameObject: {fileID: %d}\n"
                    "  m_LocalPosition: {x: %d.25, y: 3, z: 0}\n"
                    "--- !u!114 &%d\nMonoBehaviour:\n  m_GameObject: {fileID: %d}\n"
                    "  m_Script: {fileID: 11500000, guid: %032x, type: 3}\n  turn0: 1.5\n",
                    id, id, id + 1, id, id, id + 2, id, (unsigned)((id + number) % scripts) + 1);
    write_text(phrase("%s/Assets/Level%d.unity", folder, number), text);
}

// The player is that of tests/games/scene-override, with a button.
static void write_project(const char *folder, int scripts, int scenes) {
    Text text = {0};
    output_of("cp -R \"$JUMPTUNE_SOURCE\"/tests/games/scene-override %s && chmod -R u+w %s", folder,
              folder);
    output_of("sed -i 's/(wantsUp)/(Input.GetButtonDown(\"Jump\"))/' %s/Assets/Otter.cs", folder);
    for (int i = 0; i < scripts; i++)
        write_script(folder, i, &text);
    for (int i = 0; i < scenes; i++)
        write_scene(folder, i, scripts, &text);
    text_free(&text);
    assert_near(json_number(output_of("jumptune scan %s --format json", folder), "force"), 8.25, 0);
}

// A generated project of 2,000 Unity scripts and 50 MB of scenes. The scan and grep run in turn
// nine times, and the median ratio counts.
static void measure_large_projects(void) {
    write_project("small", 500, 12);
    write_project("large", 2000, 50);
    const Comparison peer =
        compare_costs(WORDS("grep", "-ri", "jump", "large"), WORDS("jumptune", "scan", "large"));
    const Comparison growth =
        compare_costs(WORDS("jumptune", "scan", "small"), WORDS("jumptune", "scan", "large"));
    report("scan of 2,000 scripts, 50 MB", peer.ratio, "times", 10,
           phrase("%.4g ms; grep: %.4g", peer.second.milliseconds, peer.first.milliseconds));
    report("its memory", peer.second.kibibytes / 1024, "MiB", 100, phrase("%s", ""));
    report("four times the project: time", growth.ratio, "times", 4.8, phrase("%s", ""));
}

// The slowest of six: cyclic definitions, a symlink loop, minified files, binary files, too many
// files and too many bytes.
static void measure_odd_projects(void) {
    static const struct {
        const char *name, *setup_command;
    } PROJECTS[] = {
        {"cyclic definitions",
         "seq 5000 | awk '{print \"const A\" $1 \" = A\" $1 % 5000 + 1 \" * 2;\"}' >a.js && "
         "echo 'function update() { if (keys.space) vy = -A1; vy += A2; y += vy; }' >>a.js"},
        {"a symlink loop", "mkdir a && ln -s .. a/up && ln -s b c && ln -s c b"},
        {"minified files", "for i in $(seq 30); do seq 50000 | sed 's/.*/vy=-&;y+=vy;/' | "
                           "tr -d '\\n' >$i.js; done"},
        {"binary files", "for i in $(seq 30); do head -c 1000000 /dev/urandom >$i.lua; done"},
        {"too many files", "seq 100001 | xargs touch"},
        {"too many bytes", "truncate -s 2G level.tscn"}};
    for (int i = 0; i < COUNT_OF(PROJECTS); i++) {
        output_of("mkdir odd && cd odd && %s", PROJECTS[i].setup_command);
        report(phrase("scan of %s", PROJECTS[i].name).text,
               cost_with_status(3, 1, WORDS("jumptune", "scan", "odd")).milliseconds, "ms", 1000,
               phrase("%s", ""));
        output_of("rm -r odd");
    }
}

void measure_scan(void) {
    measure_large_projects();
    measure_odd_projects();
}

// The whole job over a real OpenSSH server, started here on loopback with its own keys.
#include "support/tty.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static const char SSHD[] = "/usr/sbin/sshd";

static int free_loopback_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, length), 0);
    assert_int_equal(getsockname(fd, (struct sockaddr *)&address, &length), 0);
    close(fd);
    return ntohs(address.sin_port);
}

#define PLAYER(force, gravity)                                                                     \
    "extends CharacterBody2D\nconst JUMP_VELOCITY = " force "\nconst GRAVITY = " gravity "\n"      \
    "func _physics_process(delta):\n\tvelocity.y += GRAVITY * delta\n"                             \
    "\tif Input.is_action_just_pressed(\"jump\") and is_on_floor():\n"                             \
    "\t\tvelocity.y = JUMP_VELOCITY\n\tmove_and_slide()\n"

static void start_server(void) {
    skip_without(SSHD);
    skip_without("ssh");
    int port = free_loopback_port();
    output_of("ssh-keygen -q -t ed25519 -N '' -f host && ssh-keygen -q -t ed25519 -N '' -f user && "
              "printf '%%s\\n' 'ListenAddress 127.0.0.1:%d' \"HostKey $PWD/host\" "
              "\"AuthorizedKeysFile $PWD/user.pub\" "
              "'PidFile none' 'StrictModes no' 'UsePAM no' 'PasswordAuthentication no' >server && "
              "echo \"here $(cat host.pub)\" >known && "
              "printf '%%s\\n' 'Host here' 'HostName 127.0.0.1' 'Port %d' 'HostKeyAlias here' "
              "'BatchMode yes' 'IdentitiesOnly yes' "
              "\"IdentityFile $PWD/user\" \"UserKnownHostsFile $PWD/known\" >client",
              port, port);
    Run check = run("%s -t -f server", SSHD);
    if (check.status != 0) {
        print_message("sshd cannot run here: %s", check.err);
        skip();
    }
    tty_await(tty_start((TtyOptions){0}, "exec %s -D -e -f server", SSHD), "Server listening");
    write_file("player.gd", PLAYER("-400.0", "980.0"));
}

static Tty *connect_and_run(const char *command) {
    return tty_start((TtyOptions){0},
                     "exec ssh -F client -tt here \"cd $PWD; export PATH='$PATH' "
                     "XDG_STATE_HOME=$XDG_STATE_HOME; exec %s\"",
                     command);
}

static void cut(Tty *tty) {
    kill(tty->child, SIGKILL);
    tty_await_exit(tty);
}

static void tune_write_and_tune_on(Tty *tty) {
    tty_await(tty, "] 400 px/s");
    tty_press(tty, RIGHT "w", "Write these changes?");
    tty_press(tty, "y", "Wrote 1 constant");
    assert_string_equal(read_file("player.gd"), PLAYER("-405.0", "980.0"));
    tty_select(tty, "Gravity");
    tty_press(tty, "\033[1;2D", "] 880 px/s^2");
}

static void resume_and_write(void) {
    output_of("for i in $(seq 600); do ls state/jumptune/unsaved* && exit; sleep 0.1; done; false");
    Tty *tty = connect_and_run("jumptune --resume");
    tty_await(tty, "] 880 px/s^2");
    tty_press(tty, "wy", "Wrote 1 constant");
    tty_send(tty, "q");
    assert_int_equal(tty_await_exit(tty), 0);
    assert_string_equal(read_file("player.gd"), PLAYER("-405.0", "880.0"));
}

static void tuning_survives_a_cut_connection(void **state) {
    (void)state;
    start_server();
    Tty *tty = connect_and_run("jumptune player.gd");
    tune_write_and_tune_on(tty);
    cut(tty);
    resume_and_write();
}

static void inside_tmux_it_runs_on_and_survives_tmux_too(void **state) {
    (void)state;
    skip_without("tmux");
    start_server();
    Tty *tty = connect_and_run("tmux -S socket -f /dev/null new jumptune player.gd");
    tune_write_and_tune_on(tty);
    cut(tty);
    tty_await(connect_and_run("tmux -S socket attach"), "] 880 px/s^2");
    output_of("tmux -S socket kill-server");
    resume_and_write();
}

// A failed test must not leave tmux running.
static int leave(void **state) {
    run("tmux -S socket kill-server");
    return scratch_leave_ttys(state);
}

#define ssh_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        ssh_test(tuning_survives_a_cut_connection),
        ssh_test(inside_tmux_it_runs_on_and_survives_tmux_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

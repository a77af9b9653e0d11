AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests $(CURSES_CFLAGS) $(CFLAGS_FOR_TILED) $(CMOCKA_CFLAGS) $(VTERM_CFLAGS)
AM_CFLAGS = $(LANGUAGE_CFLAGS) $(WARNING_CFLAGS)

bin_PROGRAMS = jumptune
jumptune_SOURCES = src/main.c
jumptune_LDADD = libjumptune.a $(CURSES_LIBS)

# All but main, so that the tests can link it too.
noinst_LIBRARIES = libjumptune.a
libjumptune_a_SOURCES = \
	src/base/arena.c src/base/arena.h src/base/common.h src/base/error.c src/base/error.h \
	src/base/escape.c src/base/escape.h src/base/list.h src/base/map.c src/base/map.h \
	src/base/memory.c src/base/memory.h src/base/names.c src/base/names.h src/base/progress.c \
	src/base/progress.h src/base/text.c src/base/text.h \
	src/io/anchor.c src/io/anchor.h src/io/diff.c src/io/diff.h src/io/draft.c src/io/draft.h \
	src/io/metadata.c src/io/metadata.h src/io/path.c src/io/path.h src/io/safe_write.c \
	src/io/safe_write.h src/io/stamp.c src/io/stamp.h src/io/state_folder.c \
	src/io/state_folder.h src/io/textfile.c src/io/textfile.h \
	src/physics/engine.c src/physics/engine.h src/physics/envelope.c src/physics/envelope.h \
	src/physics/exact.c src/physics/exact.h src/physics/flight.c src/physics/flight.h \
	src/physics/frame.c src/physics/frame.h src/physics/jump.c src/physics/jump.h \
	src/physics/model.c src/physics/model.h src/physics/outcome.c src/physics/outcome.h \
	src/physics/plain.c src/physics/plain.h src/physics/player.c src/physics/player.h \
	src/physics/room.c src/physics/room.h \
	src/settings/expression.c src/settings/expression.h src/settings/format.c \
	src/settings/format.h src/settings/layer.c src/settings/layer.h src/settings/literal.c \
	src/settings/literal.h src/settings/parse.c src/settings/parse.h src/settings/preset.c \
	src/settings/preset.h src/settings/scale.c src/settings/scale.h src/settings/settings.c \
	src/settings/settings.h src/settings/speed_type.c src/settings/speed_type.h \
	src/settings/table.c src/settings/value_format.c src/settings/value_format.h \
	src/design/aim.c src/design/aim.h src/design/candidates.h src/design/change.c \
	src/design/change.h src/design/compare.c src/design/compare.h src/design/expect.c \
	src/design/expect.h src/design/goal.c src/design/goal.h src/design/like.c \
	src/design/like.h src/design/metric.c src/design/metric.h src/design/notes.c \
	src/design/notes.h src/design/pins.c src/design/pins.h src/design/reach.c \
	src/design/reach.h src/design/reach_table.c src/design/reach_table.h src/design/retime.c \
	src/design/retime.h src/design/root.c src/design/root.h \
	src/design/root_step.c src/design/shorten.c \
	src/design/shorten.h src/design/solve.c src/design/solve.h src/design/solve_plan.c \
	src/design/solve_plan.h src/design/study.c src/design/study.h src/design/sweep.c \
	src/design/sweep.h src/design/test_room.c src/design/test_room.h src/design/tie.c \
	src/design/tie.h src/design/unit_notes.c src/design/unit_notes.h \
	src/draw/arc.c src/draw/arc.h src/draw/axis.c src/draw/axis.h src/draw/canvas.c \
	src/draw/canvas.h src/draw/chart.c src/draw/chart.h src/draw/comparison.c \
	src/draw/comparison.h src/draw/formula.c src/draw/formula.h src/draw/frames.c \
	src/draw/frames.h src/draw/lesson.h src/draw/lesson/cells.c src/draw/lesson/cells.h \
	src/draw/lesson/extras.c src/draw/lesson/guess.c src/draw/lesson/lesson.c \
	src/draw/lesson/orders.c src/draw/lesson/page.h src/draw/lesson/scene.c \
	src/draw/lesson/scene.h src/draw/lesson/spring.c src/draw/lesson/story.c \
	src/draw/lesson/textbook.c src/draw/lesson/triangle.c src/draw/lesson/worksheet.c \
	src/draw/line.c src/draw/line.h src/draw/model_page.c src/draw/model_page.h \
	src/draw/overview.c src/draw/overview.h src/draw/plot_svg.c src/draw/plot_svg.h \
	src/draw/reach_map.c src/draw/reach_map.h src/draw/reach_svg.c src/draw/reach_svg.h \
	src/draw/room_picture.c src/draw/room_picture.h src/draw/series.c src/draw/series.h \
	src/draw/stack.c src/draw/stack.h src/draw/svg.c src/draw/svg.h src/draw/table.c \
	src/draw/table.h \
	src/export/code.c src/export/code.h src/export/constants.c src/export/constants.h \
	src/export/export.c src/export/export.h src/export/fixed_point.c src/export/fixed_point.h \
	src/export/step.c src/export/step.h src/export/syntax.c src/export/syntax.h \
	src/jumpfile/editing.c src/jumpfile/jumpfile.c src/jumpfile/jumpfile.h \
	src/source/build_output.c src/source/build_output.h src/source/codebase.c \
	src/source/codebase.h src/source/comments_strings.c src/source/comments_strings.h \
	src/source/constant.c src/source/constant.h src/source/declared_type.c \
	src/source/declared_type.h src/source/definition.c src/source/definition.h \
	src/source/folder.c src/source/folder.h src/source/function.c src/source/function.h \
	src/source/grammar/assembly.c src/source/grammar/braces.c src/source/grammar/data.c \
	src/source/grammar/declaration.c src/source/grammar/expression.c \
	src/source/grammar/function.c src/source/grammar/indents.c src/source/grammar/lua.c \
	src/source/grammar/operand.c src/source/grammar/parser.c src/source/grammar/parser.h \
	src/source/grammar/statement.c src/source/grammar/type.c src/source/language.c \
	src/source/language.h src/source/number_type.c src/source/number_type.h \
	src/source/operand_type.c src/source/operand_type.h src/source/source.c \
	src/source/source.h src/source/symbol.c src/source/symbol.h src/source/token.c \
	src/source/token.h src/source/tree.c src/source/tree.h src/source/values.c \
	src/source/variable.c src/source/variable.h src/source/watch.c src/source/watch.h \
	src/log/compare.c src/log/compare.h src/log/explain.c src/log/explain.h src/log/fit.c \
	src/log/fit.h src/log/flights.c src/log/frontier.c src/log/frontier.h src/log/hypothesis.c \
	src/log/hypothesis.h src/log/join.c src/log/join.h src/log/jumps.c src/log/jumps.h \
	src/log/least_squares.c src/log/least_squares.h src/log/line.c src/log/line.h \
	src/log/log.c src/log/log.h src/log/moves.c src/log/moves.h src/log/reader.c \
	src/log/reader.h src/log/rules.c src/log/rules.h src/log/search.c src/log/search.h \
	src/log/simplify.c src/log/simplify.h src/log/stepping.c src/log/stepping.h \
	src/log/table.c src/log/table.h src/log/tail.c src/log/tail.h src/log/timing.c \
	src/log/timing.h src/log/verdict.c src/log/verdict.h \
	src/game/choice.c src/game/choice.h src/game/engines/body.c src/game/engines/buttons.c \
	src/game/engines/buttons.h src/game/engines/changes.c src/game/engines/changes.h \
	src/game/engines/excerpt.c src/game/engines/game.c src/game/engines/game.h \
	src/game/engines/gamemaker.c src/game/engines/godot.c src/game/engines/godot_body.c \
	src/game/engines/godot_body.h src/game/engines/godot_nodes.c \
	src/game/engines/godot_scene.c src/game/engines/godot_scene.h \
	src/game/engines/godot_settings.c src/game/engines/godot_tree.c \
	src/game/engines/idioms/bodies.c src/game/engines/idioms/idiom.c \
	src/game/engines/idioms/idiom.h src/game/engines/idioms/input.c \
	src/game/engines/idioms/lists.c src/game/engines/idioms/math.c \
	src/game/engines/idioms/objects.c src/game/engines/idioms/time.c \
	src/game/engines/idioms/vectors.c src/game/engines/known.c src/game/engines/known.h \
	src/game/engines/loop.c src/game/engines/motion.c src/game/engines/motion.h \
	src/game/engines/platform.c src/game/engines/platform.h src/game/engines/pygame.c \
	src/game/engines/pygame.h src/game/engines/route.h src/game/engines/scenario.h \
	src/game/engines/state.c src/game/engines/state.h src/game/engines/trigger.h \
	src/game/engines/unity.c src/game/engines/unity.h src/game/engines/unity_body.c \
	src/game/engines/unity_fields.c src/game/engines/unity_objects.c \
	src/game/engines/unity_scene.c src/game/engines/unity_scene.h \
	src/game/engines/unity_settings.c src/game/engines/waiting.c src/game/engines/waiting.h \
	src/game/engines/world.c src/game/engines/world.h src/game/eval/arguments.c \
	src/game/eval/arithmetic.c src/game/eval/assignments.c src/game/eval/calls.c \
	src/game/eval/classes.c src/game/eval/compare.c src/game/eval/conditions.c \
	src/game/eval/entry.c src/game/eval/evaluate.c src/game/eval/fields.c \
	src/game/eval/functions.c src/game/eval/heap.c src/game/eval/heap.h src/game/eval/host.h \
	src/game/eval/instances.c src/game/eval/literals.c src/game/eval/loops.c \
	src/game/eval/names.c src/game/eval/precision.c src/game/eval/statements.c \
	src/game/eval/term.c src/game/eval/term.h src/game/eval/vector.c src/game/eval/walker.c \
	src/game/eval/walker.h src/game/fit/choices.c src/game/fit/doubt.c src/game/fit/doubt.h \
	src/game/fit/doubts.c src/game/fit/doubts.h src/game/fit/fit.c src/game/fit/fit.h \
	src/game/fit/fit_air.c src/game/fit/fit_extras.c \
	src/game/fit/fit_terms.c src/game/fit/fit_rounding.c \
	src/game/fit/jump_list.c src/game/fit/jump_list.h src/game/fit/jump_numbers.c \
	src/game/fit/limits.c src/game/fit/literal.c src/game/fit/literal.h src/game/fit/numbers.c \
	src/game/fit/numbers.h src/game/fit/origins.c src/game/fit/origins.h src/game/fit/quote.c \
	src/game/fit/quote.h src/game/fit/reading.c src/game/fit/reading.h src/game/fit/uses.c \
	src/game/fit/uses.h src/game/guess/assumption.c src/game/guess/assumption.h \
	src/game/guess/branches.c src/game/guess/callees.c src/game/guess/callers.c \
	src/game/guess/callers.h src/game/guess/contacts.c src/game/guess/flow.c \
	src/game/guess/gravity.c src/game/guess/gravity_and_move.c src/game/guess/guess.h \
	src/game/guess/guesser.c src/game/guess/guesser.h src/game/guess/jump_kind.h \
	src/game/guess/launch_kinds.c src/game/guess/launches.c src/game/guess/launches.h \
	src/game/guess/likely_numbers.c src/game/guess/likely_numbers.h src/game/guess/lookup.c \
	src/game/guess/other_launches.c src/game/guess/other_launches.h src/game/guess/player.c \
	src/game/guess/record.c src/game/guess/route.c src/game/guess/route.h src/game/guess/run.c \
	src/game/guess/speed.c src/game/guess/statements.c src/game/guess/statements.h \
	src/game/guess/trigger.c src/game/guess/trigger.h src/game/guess/truth.c \
	src/game/guess/variables.c src/game/guess/words.c src/game/guess/words.h src/game/jumps.c \
	src/game/jumps.h src/game/other_jump.c src/game/other_jump.h src/game/probe/figures.c \
	src/game/probe/figures.h src/game/probe/jump_code.c src/game/probe/jump_code.h \
	src/game/probe/outline.c src/game/probe/outline.h src/game/probe/track.c \
	src/game/probe/track.h src/game/probe/trial.c src/game/probe/trial.h src/game/reading.c \
	src/game/scenes.c src/game/scenes.h src/game/unread.c src/game/unread.h \
	src/game/write/copies.c src/game/write/copies.h src/game/write/edits.c \
	src/game/write/edits.h src/game/write/links/link.h src/game/write/links/link_find.c \
	src/game/write/links/link_line.c src/game/write/links/link_read.c \
	src/game/write/links/link_text.c src/game/write/patch/by_hand.c \
	src/game/write/patch/held.c src/game/write/patch/insert.c src/game/write/patch/lines.c \
	src/game/write/patch/lines.h src/game/write/patch/names.c src/game/write/patch/sites.c \
	src/game/write/patch/sites.h src/game/write/retune.c src/game/write/retune.h \
	src/session/candidates.c src/session/candidates.h src/session/command_line.c \
	src/session/command_line.h src/session/game_layer.c src/session/game_layer.h \
	src/session/jumps.c src/session/jumps.h src/session/levels.c src/session/levels.h \
	src/session/log_layer.c src/session/log_layer.h src/session/named_jumps.c \
	src/session/named_jumps.h src/session/new_number.c src/session/new_number.h \
	src/session/other_arcs.c src/session/other_arcs.h src/session/project.c \
	src/session/project.h src/session/project_state.c src/session/recovery.c \
	src/session/recovery.h src/session/reopen.c src/session/saving.c src/session/saving.h \
	src/session/settings_file.c src/session/settings_file.h src/session/subject.c \
	src/session/unlinked.c src/session/unlinked.h src/session/write/attempt.c \
	src/session/write/correct.c src/session/write/intent.c src/session/write/keep.c \
	src/session/write/patch.c src/session/write/patch.h \
	src/session/write/patch_tune.c src/session/write/patch_tune.h src/session/write/plan.c \
	src/session/write/preview.c src/session/write/preview.h src/session/write/record.c \
	src/session/write/record.h src/session/write/undo.c src/session/write/undo.h \
	src/session/write/write.c src/session/write/write.h \
	src/tui/actions.c src/tui/actions.h src/tui/app.c src/tui/app.h src/tui/arc_play.c \
	src/tui/arc_play.h src/tui/decoder.c src/tui/decoder.h src/tui/dialogs/copy.c \
	src/tui/dialogs/dialog.c src/tui/dialogs/dialog.h src/tui/dialogs/field.c \
	src/tui/dialogs/help.c src/tui/dialogs/notes.c src/tui/dialogs/origins.c \
	src/tui/dialogs/pager.c src/tui/dialogs/picker.c src/tui/dialogs/pin.c \
	src/tui/dialogs/presets.c src/tui/dialogs/quit.c src/tui/dialogs/save.c \
	src/tui/dialogs/state.h src/tui/dialogs/undo.c src/tui/dialogs/value.c \
	src/tui/dialogs/write.c src/tui/example.c src/tui/example.h src/tui/game_levels.c \
	src/tui/game_levels.h src/tui/history.c src/tui/history.h src/tui/input.c src/tui/input.h \
	src/tui/jumps.c src/tui/jumps.h src/tui/keys.c src/tui/keys.h src/tui/kitty_key.c \
	src/tui/kitty_key.h src/tui/layout.c src/tui/layout.h src/tui/mouse.c src/tui/mouse.h \
	src/tui/overlay.c src/tui/overlay.h src/tui/panel.c src/tui/panel.h src/tui/reload.c \
	src/tui/reload.h src/tui/room_play.c src/tui/room_play.h src/tui/screen.c src/tui/screen.h \
	src/tui/signals.c src/tui/signals.h src/tui/slider_draw.c src/tui/slider_draw.h \
	src/tui/slider_row.c src/tui/slider_row.h src/tui/slider_step.c src/tui/slider_step.h \
	src/tui/startup.c src/tui/startup.h src/tui/terminal.c src/tui/terminal.h src/tui/tuning.c \
	src/tui/tuning.h src/tui/views/compare.c src/tui/views/frames.c src/tui/views/lesson.c \
	src/tui/views/level.c src/tui/views/tune.c src/tui/views/view.c src/tui/views/view.h \
	src/cli/arguments.c src/cli/arguments.h src/cli/calc.c src/cli/check.c src/cli/command.c \
	src/cli/command.h src/cli/explain.c src/cli/export.c src/cli/fit.c src/cli/history.c \
	src/cli/jumps.c src/cli/levels.c src/cli/models.c src/cli/plot.c src/cli/presets.c \
	src/cli/reach.c src/cli/report.c src/cli/report.h src/cli/retime.c src/cli/row_printer.c \
	src/cli/row_printer.h src/cli/scan.c src/cli/solve.c src/cli/sweep.c src/cli/trace.c \
	src/cli/undo.c src/cli/usage.c src/cli/usage.h src/cli/write.c src/cli/write.h \
	src/level/find.c src/level/find.h src/level/flights.c src/level/flights.h \
	src/level/formats/elements.c src/level/formats/elements.h src/level/formats/formats.h \
	src/level/formats/godot.c src/level/formats/godot_nodes.c src/level/formats/godot_nodes.h \
	src/level/formats/godot_tiles.c src/level/formats/shared.c src/level/formats/text.c \
	src/level/formats/tiled.c src/level/formats/tiled_cells.c src/level/formats/tiled_cells.h \
	src/level/formats/unity.c src/level/formats/unity_parts.c src/level/formats/unity_parts.h \
	src/level/level.c src/level/level.h src/level/measures.c src/level/measures.h \
	src/level/picture.c src/level/picture.h src/level/platforms.c src/level/platforms.h \
	src/level/search.c src/level/search.h src/level/shapes.c src/level/survey.c \
	src/level/survey.h src/level/svg.c

dist_man_MANS = man/jumptune.1 man/jumptune.5 man/jumptune.7
EXTRA_DIST = NEWS bootstrap src/README tests/game/kinds.txt tests/games tests/logs tests/playable \
	tests/level/samples \
	tests/jumps tests/public/games.tsv tests/public/launches.tsv tests/reading tests/vectors tests/writes

if CAN_RUN_PROGRAM
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
bashcompletion_DATA = completion/jumptune
zshcompletion_DATA = completion/_jumptune
endif
CLEANFILES = completion/jumptune completion/_jumptune

completion/jumptune: jumptune$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && ./jumptune --completion bash >$@
completion/_jumptune: jumptune$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && ./jumptune --completion zsh >$@

# Each test program is built from the one source file of its name.
test_programs = \
	tests/physics/exactness_test tests/physics/vectors_test \
	tests/settings/numbers_test \
	tests/design/solve_test \
	tests/draw/pictures_test \
	tests/jumpfile/jumpfile_test \
	tests/game/engines_test tests/game/games_test tests/game/kinds_test \
	tests/game/limits_test tests/game/links_test tests/game/precision_test \
	tests/game/known_test tests/log/shapes_test \
	tests/game/assume_test tests/game/figures_test tests/game/renaming_test \
	tests/export/toolchains_test \
	tests/cli/commands_test \
	tests/tui/input_test \
	tests/screens/files_test tests/screens/game_test tests/screens/ssh_test \
	tests/screens/terminal_test tests/screens/tuning_test \
	tests/game/compilers_test \
	tests/screens/candidates_test \
	tests/level/replay_test \
	tests/level/formats_test \
	tests/level/formats_test \
	tests/level/replay_test \
	tests/level/search_test \
	tests/screens/candidates_test \
	tests/game/patch_test \
	tests/game/no_patch_test \
	tests/screens/jumps_test \
	tests/game/jumps_test \
	tests/io/safe_write_test \
	tests/game/writes_test \
	tests/write/cases_test tests/write/copies_test tests/write/property_test \
	tests/write/undo_test \
	tests/cli/check_test \
	tests/screens/write_test \
	tests/design/notes_test \
	tests/draw/lesson_test \
	tests/log/fitting_test \
	tests/log/logs_test \
	tests/screens/log_test \
	tests/design/reach_test \
	tests/cli/level_test \
	tests/screens/room_test \
	tests/manual/manual_test

LDADD = tests/libsupport.a libjumptune.a $(CMOCKA_LIBS) $(VTERM_LIBS)
tests_libsupport_a_SOURCES = \
	tests/support/check.c tests/support/check.h tests/support/logging.c tests/support/logging.h tests/support/levels.c tests/support/levels.h tests/support/oracle.c \
	tests/support/oracle.h tests/support/problem.c tests/support/problem.h \
	tests/support/random.c tests/support/random.h \
	tests/support/shell.c tests/support/shell.h tests/support/trace.c tests/support/trace.h \
	tests/support/tty.c tests/support/tty.h
TESTS_ENVIRONMENT = JUMPTUNE_BUILD='$(abs_builddir)' JUMPTUNE_SOURCE='$(abs_srcdir)'

if HAVE_TEST_LIBRARIES
check_LIBRARIES = tests/libsupport.a
check_PROGRAMS = $(test_programs)
TESTS = $(test_programs)
else
check-local:
	@echo "The tests need cmocka and libvterm: install libcmocka-dev and libvterm-dev," \
		"and configure again." >&2; exit 1
endif

# make bench [BENCH=python|growth|scan|solve|fit|levels|bytes|play|start|presets|long]
EXTRA_PROGRAMS = tests/bench/bench tests/public/accuracy tests/public/launches
tests_bench_bench_SOURCES = \
	tests/bench/bench.c tests/bench/measure.c tests/bench/measure.h tests/bench/scan.c \
	tests/bench/solve.c tests/bench/fit.c tests/bench/levels.c
CLEANFILES += $(EXTRA_PROGRAMS)
bench: jumptune$(EXEEXT) tests/bench/bench$(EXEEXT)
	$(TESTS_ENVIRONMENT) tests/bench/bench $(BENCH)

# make accuracy GAMES=DIR [ACCURACY=record|measured]
tests_public_accuracy_LDADD = libjumptune.a
tests_public_launches_LDADD = libjumptune.a
accuracy: jumptune$(EXEEXT) tests/public/accuracy$(EXEEXT) tests/public/launches$(EXEEXT)
	tests/public/launches $(srcdir)/tests/public/launches.tsv '$(GAMES)'
	tests/public/accuracy ./jumptune $(srcdir)/tests/public/games.tsv '$(GAMES)' $(ACCURACY)

# make fuzz [FUZZ_FLAGS=-max_total_time=600], or one of these targets alone.
FUZZ_CC = clang
FUZZ_FLAGS = -max_total_time=60
fuzz_targets = fuzz-number fuzz-jumpfile fuzz-source fuzz-reading fuzz-log fuzz-level
fuzz_cflags = $(DEFS) $(AM_CPPFLAGS) $(LANGUAGE_CFLAGS) -g -O1 -fsanitize=address,undefined \
	-fno-sanitize-recover=all
EXTRA_DIST += tests/fuzz

fuzzing/libjumptune.a: $(libjumptune_a_SOURCES)
	$(AM_V_GEN)$(MKDIR_P) fuzzing && for source in $(libjumptune_a_SOURCES); do \
		case $$source in *.h | src/tui/* | src/cli/* | src/draw/* | src/export/*) continue ;; esac; \
		$(FUZZ_CC) $(fuzz_cflags) -fsanitize=fuzzer-no-link -c $(srcdir)/$$source \
			-o fuzzing/$$(echo $$source | tr / _).o || exit; \
	done && $(AR) cr $@ fuzzing/*.o

fuzz: $(fuzz_targets)
$(fuzz_targets): fuzzing/libjumptune.a
	name=$$(echo $@ | sed s/fuzz-//) && $(MKDIR_P) fuzzing/$$name.corpus && \
	$(FUZZ_CC) $(fuzz_cflags) -fsanitize=fuzzer $(srcdir)/tests/fuzz/$$name.c \
		fuzzing/libjumptune.a $(LIBS) -o fuzzing/$$name && \
	fuzzing/$$name -dict=$(srcdir)/tests/fuzz/words.dict -max_len=600 -timeout=10 -verbosity=0 -print_funcs=0 \
		-print_final_stats=1 -artifact_prefix=fuzzing/$$name- $(FUZZ_FLAGS) fuzzing/$$name.corpus \
		$$(test $$name != log || echo $(srcdir)/tests/logs) \
		$$(test $$name != level || echo -max_len=2500 $(srcdir)/tests/level/samples)

clean-local:
	rm -rf fuzzing

.PHONY: accuracy bench fuzz $(fuzz_targets)

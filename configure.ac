AC_PREREQ([2.69])
AC_INIT([jumptune], [1.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects serial-tests -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_SEARCH_LIBS([pow], [m])

dnl JT_TRY_FLAGS(VARIABLE, FLAGS): appends those of the flags that the compiler takes.
AC_DEFUN([JT_TRY_FLAGS], [
  for jt_flag in $2; do
    jt_saved=$CFLAGS
    CFLAGS="$CFLAGS -Werror $jt_flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([extern int unused;])], [$1="$$1 $jt_flag"])
    CFLAGS=$jt_saved
  done])

dnl Fused multiply-adds would round differently from one machine to the next.
JT_TRY_FLAGS([LANGUAGE_CFLAGS], [-std=c11 -ffp-contract=off])
JT_TRY_FLAGS([WARNING_CFLAGS], [-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 \
  -Wmissing-prototypes -Wstrict-prototypes -Wcast-qual -Wwrite-strings -Wundef -Wvla])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings errors])])
AS_IF([test "x$enable_werror" = xyes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([LANGUAGE_CFLAGS])
AC_SUBST([WARNING_CFLAGS])

AC_CHECK_TOOL([PKG_CONFIG], [pkg-config], [false])

dnl JT_FIND_LIBRARY(PREFIX, NAMES, HEADERS, CALL): sets PREFIX_CFLAGS, PREFIX_LIBS and have_PREFIX
dnl from the first name that links, asking pkg-config first. Its m4 macros are not needed.
AC_DEFUN([JT_FIND_LIBRARY], [
  AC_MSG_CHECKING([for $2])
  have_$1=no
  for jt_name in $2; do
    $1_CFLAGS=`$PKG_CONFIG --cflags-only-I $jt_name 2>/dev/null`
    $1_LIBS=`$PKG_CONFIG --libs $jt_name 2>/dev/null` || $1_LIBS=-l$jt_name
    jt_saved_cflags=$CFLAGS jt_saved_libs=$LIBS
    CFLAGS="$CFLAGS $$1_CFLAGS" LIBS="$$1_LIBS $LIBS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([$3], [$4])], [have_$1=yes])
    CFLAGS=$jt_saved_cflags LIBS=$jt_saved_libs
    test $have_$1 = yes && break
  done
  AC_MSG_RESULT([$have_$1])
  AC_SUBST([$1_CFLAGS])
  AC_SUBST([$1_LIBS])])

dnl Users' names and lines may be in any script, which needs the wide functions.
AC_ARG_WITH([curses], [AS_HELP_STRING([--with-curses=NAME], [the ncurses library that has wide characters])],
  [], [with_curses="ncursesw ncurses"])
JT_FIND_LIBRARY([CURSES], [$with_curses], [
@%:@define NCURSES_WIDECHAR 1
@%:@include <curses.h>], [use_default_colors(); resize_term(1, 1); return add_wch(0);])
AS_IF([test $have_CURSES = no], [AC_MSG_ERROR(
  [ncurses with wide characters is missing: install libncurses-dev (Debian, Ubuntu) or ncurses-devel (Fedora)])])

dnl Only Tiled's maps need these.
JT_FIND_LIBRARY([EXPAT], [expat], [@%:@include <expat.h>], [XML_ParserCreate(0);])
JT_FIND_LIBRARY([ZLIB], [zlib z], [@%:@include <zlib.h>], [zlibVersion();])
AS_IF([test $have_EXPAT = yes && test $have_ZLIB = yes],
  [AC_DEFINE([HAVE_TILED], [1], [Define if expat and zlib are there.])
   CFLAGS_FOR_TILED="$EXPAT_CFLAGS $ZLIB_CFLAGS" LIBS="$EXPAT_LIBS $ZLIB_LIBS $LIBS"],
  [AC_MSG_WARN([without expat and zlib, Tiled maps are not read])])
AC_SUBST([CFLAGS_FOR_TILED])

JT_FIND_LIBRARY([CMOCKA], [cmocka], [
@%:@include <setjmp.h>
@%:@include <stdarg.h>
@%:@include <stddef.h>
@%:@include <stdint.h>
@%:@include <cmocka.h>], [assert_true(1);])
JT_FIND_LIBRARY([VTERM], [vterm], [@%:@include <vterm.h>], [vterm_new(1, 1);])
AM_CONDITIONAL([HAVE_TEST_LIBRARIES], [test $have_CMOCKA = yes && test $have_VTERM = yes])

dnl Completion comes from running the program.
AM_CONDITIONAL([CAN_RUN_PROGRAM], [test "x$cross_compiling" != xyes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

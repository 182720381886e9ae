"""One table for each language that the scan reads."""

from suitewise_reports.scan.languages.csharp import CSHARP
from suitewise_reports.scan.languages.go import GO
from suitewise_reports.scan.languages.java import JAVA
from suitewise_reports.scan.languages.javascript import JAVASCRIPT, TSX, TYPESCRIPT
from suitewise_reports.scan.languages.kotlin import KOTLIN
from suitewise_reports.scan.languages.python import PYTHON
from suitewise_reports.scan.languages.rust import RUST
from suitewise_reports.scan.languages.scala import SCALA

BY_SUFFIX = {
    suffix: language
    for language in (JAVASCRIPT, TYPESCRIPT, TSX, PYTHON, GO, RUST, JAVA, KOTLIN, SCALA, CSHARP)
    for suffix in language.suffixes
}
# Each name, with its suffixes.
_UNREAD = """C.c C++.cc.cpp.cxx Clojure.clj.cljs Dart.dart Elixir.ex.exs Erlang.erl F#.fs
    Fortran.f90 Gherkin.feature Groovy.groovy Haskell.hs Julia.jl Lua.lua OCaml.ml
    Objective-C.m.mm PHP.php Perl.pl.pm R.R.r Ruby.rb Shell.sh.bats Svelte.svelte
    Swift.swift Visual_Basic.vb Vue.vue Zig.zig"""
UNREAD_BY_SUFFIX = {
    f".{suffix}": name.replace("_", " ")
    for name, *suffixes in (entry.split(".") for entry in _UNREAD.split())
    for suffix in suffixes
}

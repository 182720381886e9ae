"""Syntax that the grammar lacks costs its own statement, and nothing around it."""

import pytest

from suitewise.source import Source
from suitewise.syntax.script import Script
from tests.support.checks import IMPORT, report_for

FORMS = [
    "export type * from './a';",
    "export type * as ns from './a';",
    "const m = f<typeof import('x')>();",
    "interface A {\n  <T>(a: T): T\n  <T, U>(a: T, b: U): U\n}",
    "type A = {\n  <T>(a: T): T\n  <T, U>(a: T, b: U): U\n}",
    "for (using x of xs) { x.go(); }",
    "async function f() { for (await using x of xs) { x.go(); } }",
    "for (using x = open(); ;) { break; }",
    "using r = open();",
    "async function f() { await using r = open(); }",
    "import defer * as ns from './a';",
    "import source w from './a.wasm';",
    "const w = import.source('./a.wasm');",
    "const w = import.defer('./a');",
    "import j from './a.json' with { type: 'json' };",
    "export { default as j } from './a.json' with { type: 'json' };",
    "export * from './a' with { type: 'json' };",
    "import j from './a.json' assert { type: 'json' };",
    "type T = import('a', { with: { 'resolution-mode': 'import' } }).T;",
    "interface Box<in out T> { v: T }",
    "type Get<out T> = () => T;",
    "class C<in T> {}",
    "function f<const T extends readonly unknown[]>(a: T) { return a; }",
    "class C { accessor x = 1; }",
    "class C { static accessor #x = 1; }",
    "abstract class C { abstract accessor x: number; }",
    "class C extends D { override accessor x = 1; }",
    "abstract class C extends D { abstract override m(): void; }",
    "abstract class C extends D { abstract override readonly x: number; }",
    "class C { declare static readonly x: number; }",
    "class C { static { init(); } }",
    "class C { static [k: string]: number; }",
    "class C { has(o) { return #x in o; } #x = 1; }",
    "export @sealed class C {}",
    "@(a ?? b) class C {}",
    "@a!.b class C {}",
    "@a<T>() class C {}",
    "const C = @sealed class {};",
    "type T = A extends [infer H extends string, ...infer R] ? H : never;",
    "type T = [a?: string, ...rest: number[]];",
    "type T = abstract new () => object;",
    "type T = { -readonly [K in keyof A as `g${K}`]-?: A[K] };",
    "type T = import('a').B<string>;",
    "type T = import('a').B[];",
    "type T = import('a').B['c'];",
    "type T = keyof import('a').B;",
    "type T = typeof import('a').b<string>;",
    "type T = typeof this.#x;",
    "type T = typeof a.#b;",
    "const g = f<string>;",
    "const r = a?.b<string>();",
    "const s = sql<Row>`select 1`;",
    "const v = { a: 1 } as const satisfies A;",
    "(a as any) = 1;",
    "(a satisfies B) = 1;",
    "for (a!.b of c) {}",
    "import type A = require('a');",
    "export import A = B.C;",
    "export import a = require('a');",
    "import { type as as as } from 'a';",
    "import type from 'a';",
    "import { type } from 'a';",
    "export { a as 'b c' };",
    "export * as 'b c' from 'a';",
    "export * as default from 'a';",
    "export default abstract class C {}",
    "export default interface I {}",
    "export default function f(): void;",
    "declare module 'a' { global { interface W {} } }",
    "declare module 'a';",
    "declare const s: unique symbol;",
    "const unique = 1; if (a < unique) {}",
    "const r = /[\\p{L}--[a-z]]/v;",
    "const r = /[[a-z]&&[^/]]/v;",
    "const n = 1_000n;",
    "a ||= 1; b &&= 2; c ??= 3;",
    "const using = 1; using + 1;",
    "function f(asserts: any): asserts is string {}",
    "function f(this: A): asserts this is B {}",
    "interface A {\n  in: string\n  instanceof: string\n}",
    "interface A {\n  a: string\n  in: string\n}",
    "interface A {\n  abstract: boolean\n}",
    "class C {\n  a = 1\n  static\n  b = 2\n}",
    "class C {\n  get\n  *a() {}\n}",
    "class C { accessor = 1; }",
    "type F = (readonly: boolean, any) => void;",
    "type F = (string) => void;",
    "type T = [symbol: string, number?: 1];",
    "const t = String.raw`\\u{zz} \\xg`;",
    "let f: <T>(a: T) => T = <T,>(a: T) => a;",
    "const x = a ? (b): c => d : e;",
    "const x = a ? (b) : c => d;",
    "enum E { 'a-b' = 1, [`c`] = 2 }",
    "class C implements A.B<C>, D {}",
    "class C extends (a as B)<C> {}",
    "try {} catch ({ message }: any) {}",
    "f<<T>(a: T) => T>(g);",
    "const a = b as unknown as C<D>[] >= 1;",
    "if (a as number < 1) { go(); }",
    "type T = new <A>(a: A) => A;",
    "export type { A } from 'a' with { 'resolution-mode': 'import' };",
    "const o = { async *[Symbol.asyncIterator]<T>() {} };",
    "for (var i = 0, j = ('a' in b); ;) {}",
    "new A<B>;",
    "class C { constructor(private override readonly a: A) {} }",
]
LOSES_THE_REST = "for (using x of xs) { x.go(); }"
SLEEP = "await page.waitForTimeout(5);"
SLEEPS = f"async ({{ page }}) => {{ {SLEEP} }}"
IDLE = "test('idle', async () => {});"

# FORM stands for the form. Every sleep, and the idle test, must be reported.
AT_THE_TOP = {
    "between tests": f"test('a', {SLEEPS});\nFORM\ntest('b', {SLEEPS});\n{IDLE}\n",
    "on their line": f"test('a', {SLEEPS}); FORM test('b', {SLEEPS});\n{IDLE}\n",
}
IN_A_BLOCK = {
    "in a test": f"""test.describe('all', () => {{
  test('a', async ({{ page }}) => {{
    {SLEEP}
    FORM
    {SLEEP}
  }});
  {IDLE}
}});
""",
    "in a block of its own": f"""test('a', async ({{ page }}) => {{
  {SLEEP}
  {{
    {SLEEP}
  }}
  {{
    FORM
    {SLEEP}
  }}
}});
""",
    "in a method": f"""class Cart extends mixin(Object) {{
  async open(page: import('@playwright/test').Page): Promise<void> {{
    const odd = [/['{{(]/, `${{`}}`}} ' {{`, 4 / 2, '}}']; // it's (
    switch (odd.length) {{
      case 1:
        {SLEEP}
        FORM
        {SLEEP}
    }}
  }}
}}
{IDLE}
""",
}


def surroundings(form):
    is_top_level = form.startswith(("import", "export", "declare"))
    for name, text in (AT_THE_TOP if is_top_level else AT_THE_TOP | IN_A_BLOCK).items():
        yield IMPORT + text, form
        if name != "on their line":
            yield (IMPORT + text).replace(";\n", "\n"), form.removesuffix(";")


@pytest.mark.parametrize("form", FORMS)
def test_findings_before_beside_and_after_a_form_survive(tmp_path, form):
    files, wanted = {}, []
    for number, (around, written) in enumerate(surroundings(form)):
        name = f"{number}.spec.ts"
        files[name] = text = around.replace("FORM", written)
        for line, code in enumerate(text.split("\n"), 1):
            wanted += [(name, line, "WAIT-001")] * code.count("waitForTimeout")
            wanted += [(name, line, "ASR-001")] * code.count("'idle'")
    report = report_for(tmp_path, files, "WAIT-001", "ASR-001")
    found = [
        (each.path.rpartition("/")[2], each.range.line, each.rule_id)
        for each in report.findings
        if each.rule_id == "WAIT-001" or "idle" in each.match
    ]
    assert sorted(found) == sorted(wanted)


@pytest.mark.parametrize("form", FORMS)
def test_what_is_unread_lies_within_the_form(form):
    for around, written in surroundings(form):
        start = around.index("FORM")
        script = Script("a.ts", Source(around.replace("FORM", written).encode()))
        for error in script.errors:
            assert start <= error.start <= error.end <= start + len(written), around


def test_each_of_many_forms_costs_only_its_own_line(tmp_path):
    tests = (f"{LOSES_THE_REST}\ntest('t{n}', {SLEEPS});\n" for n in range(100))
    report = report_for(tmp_path, {"a.spec.ts": IMPORT + "".join(tests)}, "WAIT-001")
    assert len(report.findings) == 100
    assert [entry.reason for entry in report.skipped] == [
        "partly read: syntax not understood on line 2"
    ]


def test_a_statement_that_is_read_in_part_keeps_its_exports_and_comments(tmp_path):
    cart = """import type { Page } from '@playwright/test';
export class Cart<in out T> {
  constructor(readonly page: Page) {}
  async open() {
    // suitewise-disable-next-line WAIT-001 -- the payment frame has no signal, SHOP-4
    await this.page.waitForTimeout(5);
  }
}
"""
    spec = f"""{IMPORT}import {{ Cart }} from './cart';
test('a', async ({{ page }}) => {{ new Cart(page).open(); }});
"""
    report = report_for(tmp_path, {"cart.ts": cart, "a.spec.ts": spec}, "WAIT-001", "WAIT-102")
    assert [each.rule_id for each in report.findings] == ["WAIT-102"]
    assert len(report.suppressed) == 1


def test_a_promise_that_an_unread_statement_awaits_is_not_dropped(tmp_path):
    spec = f"""{IMPORT}test('a', async ({{ page }}) => {{
  const saved = page.waitForResponse('/save');
  for (using x of xs) {{ await saved; }}
}});
"""
    assert report_for(tmp_path, {"a.spec.ts": spec}, "WAIT-102", "ASR-001").findings == []


def test_jsx_does_not_mislead_the_search_for_statements(tmp_path):
    spec = f"""{IMPORT}const view = (
  <p title="a">
    It's <b>{{count}}</b> <br />
  </p>
);
{LOSES_THE_REST}
test('b', {SLEEPS});
"""
    assert len(report_for(tmp_path, {"a.spec.tsx": spec}, "WAIT-001").findings) == 1

"""A file counts as tested only where a test's names resolve to it."""

from tests.support.scanning import referenced, scan


def function(name):
    return f"export function {name}() {{ return 1 }}\n"


def test_a_barrel_leads_only_to_the_names_that_are_used(tmp_path):
    files = {
        f"src/{name}.ts": function(name) for name in ("a", "b", "c", "d", "typed", "mocked", "idle")
    }
    files |= {
        "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
        "src/index.ts": "export * from './inner'; export { b as bee } from './b'; export * from './c';",
        "src/inner.ts": "import { d } from './d'; export * from './a'; export { d };",
        "other/a.ts": function("a"),
        "test/x.test.ts": """
            import { a, bee } from '@/index'; import * as all from '../src';
            import type { typed } from '../src/typed'; import { idle } from '../src/idle';
            import { mocked } from '../src/mocked'; jest.mock('../src/mocked');
            it('c', () => { let t: typeof typed; expect(a() + bee() + all.d() + mocked()).toBe('c()') });
        """,
    }
    assert referenced(tmp_path, files) == {"src/a.ts", "src/b.ts", "src/d.ts"}


def test_commonjs_and_test_helpers(tmp_path):
    files = {
        "lib/a.js": "exports.a = () => 1;",
        "lib/b.js": "module.exports = function b() {};",
        "lib/c.js": "exports.c = () => 1;",
        "lib/d.js": "exports.d = () => 1;",
        "lib/index.js": "module.exports = { ...require('./a'), ...require('./c'), d: require('./d') };",
        "test/helper.js": "const b = require('../lib/b'); exports.make = () => b();",
        "test/x.test.js": "const { a } = require('../lib'); const h = require('./helper'); it('x', () => expect(a(h.make())).toBe(1));",
    }
    assert referenced(tmp_path, files) == {"lib/a.js", "lib/b.js"}


def test_python_packages_re_exports_and_fixtures(tmp_path):
    files = {
        f"src/shop/{name}.py": f"def {name}_f():\n    pass\n"
        for name in ("a", "b", "c", "d", "e", "json")
    }
    files |= {
        "src/shop/__init__.py": "from .a import a_f\nfrom .b import *\nfrom .e import e_f\n",
        "tests/conftest.py": "from shop.d import d_f\n\ndef cart():\n    return d_f()\n",
        "tests/test_e.py": "import json\nimport shop.c\nfrom shop import a_f, b_f\n\ndef test_e(cart):\n    assert json.dumps([a_f(), b_f(), shop.c.c_f(), 'e_f'])\n",
    }
    assert referenced(tmp_path, files) == {f"src/shop/{name}.py" for name in "abcd"}


def test_go_names_lead_to_their_own_files(tmp_path):
    files = {
        "go.mod": "module example.com/m\n",
        "cart.go": "package m\ntype Cart struct{}\n",
        "method.go": "package m\nfunc (c *Cart) Add() {}\n",
        "other.go": "package m\ntype Other struct{}\nfunc (o Other) Add() {}\n",
        "config.go": "package m\nfunc config() {}\n",
        "tax/rate.go": "package tax\nfunc Rate() {}\n",
        "tax/zone.go": "package tax\nfunc Zone() {}\n",
        "m_test.go": 'package m\nimport "example.com/m/tax"\nfunc TestA(t *testing.T) { config := Cart{}; config.Add(); tax.Rate(); t.Fail() }\n',
    }
    assert referenced(tmp_path, files) == {"cart.go", "method.go", "tax/rate.go"}


def test_java_and_kotlin_see_their_package_and_their_imports(tmp_path):
    files = {
        f"src/main/java/{package}/{name}.java": f"package {package}; public class {name} {{ static void go{name}() {{}} }}"
        for package, name in ("aA", "aU", "bA", "bB", "bV", "cC", "cS", "dD")
    }
    files |= {
        "src/main/kotlin/b/ext.kt": "package b\n\nfun String.shout() = this\n",
        "src/test/java/a/XTest.java": 'package a; import b.*; import c.C; import static c.S.goS; class XTest { @Test void x() { new A(); List<B> l = of(); C.x(d.D.class, "U"); goS(); assertTrue(l); } }',
        "src/test/kotlin/b/YTest.kt": 'package b\n\nclass YTest {\n    @Test\n    fun y() {\n        assertNotNull("a".shout())\n    }\n}\n',
    }
    expected = {f"src/main/java/{path}.java" for path in ("a/A", "b/B", "c/C", "c/S", "d/D")}
    assert referenced(tmp_path, files) == expected | {"src/main/kotlin/b/ext.kt"}


def test_a_partial_class_counts_part_by_part(tmp_path):
    files = {
        "src/Add.cs": "namespace Shop; public partial class Cart { public void Add() {} }",
        "src/Pay.cs": "namespace Shop; public partial class Cart { public void Pay() {} }",
        "src/Full.cs": "namespace Shop.Errors; public class Full { public Full() {} }",
        "tests/Usings.cs": "global using Shop.Errors;",
        "tests/A.cs": "namespace Shop.Tests; class A { [Fact] void B() { Assert.Throws<Full>(() => new Cart().Add()); } }",
    }
    assert referenced(tmp_path, files) == {"src/Add.cs", "src/Full.cs"}


def test_rust_follows_modules_and_pub_use(tmp_path):
    files = {
        "Cargo.toml": '[package]\nname = "my-shop"\n',
        "src/lib.rs": "mod a; pub mod b; mod c; mod d; mod e; pub use a::A; pub use c::C;",
        "src/a.rs": "pub struct A;",
        "src/b/mod.rs": "pub mod deep;",
        "src/b/deep.rs": "pub fn f() {}",
        "src/c.rs": "pub struct C;",
        "src/d.rs": "use crate::e::g;\npub fn h() {}\n#[cfg(test)]\nmod tests { use super::*; #[test] fn t() { assert!(g()); } }",
        "src/e.rs": "pub fn g() {}",
        "tests/t.rs": "use my_shop::{A, b};\n#[test]\nfn t() { let c = A; assert_eq!(b::deep::f(), c.x); }",
    }
    assert referenced(tmp_path, files) == {"src/a.rs", "src/b/deep.rs", "src/d.rs", "src/e.rs"}


def test_a_test_that_starts_the_program_references_its_entry_point(tmp_path):
    files = {
        "shop/__init__.py": "",
        "shop/__main__.py": "from shop.cart import run\nrun()\n",
        "shop/cart.py": "def run():\n    pass\n",
        "tests/test_cli.py": "import subprocess\n\ndef test_cli():\n    assert subprocess.run(['python', '-m', 'shop'])\n",
    }
    assert referenced(tmp_path, files) == {"shop/__main__.py"}
    result = scan(tmp_path)
    assert list(result.stats["layers"]) == ["e2e"]
    assert "gaps/main-loop" not in result.findings


def test_cycles_of_re_exports_end(tmp_path):
    files = {
        "a.ts": "export * from './b'; export { y } from './b';",
        "b.ts": "export * from './a'; export { y } from './a';",
        "a.test.ts": "import { x, y } from './a'; it('a', () => x(y));",
    }
    assert referenced(tmp_path, files) == set()


def test_wildcards_of_other_crates_hide_no_name(tmp_path):
    foreign = "".join(f"use other{n}::*;\n" for n in range(9))
    files = {
        "Cargo.toml": '[package]\nname = "m"\n',
        "src/lib.rs": f"mod a;\npub use a::*;\n{foreign}",
        "src/a.rs": "pub fn f() {}",
        "tests/t.rs": "use m::*;\n#[test]\nfn t() { assert!(f()); }",
    }
    assert referenced(tmp_path, files) == {"src/a.rs"}


def test_only_the_tests_that_use_the_launcher_start_the_program(tmp_path):
    files = {
        "shop/__main__.py": "def run():\n    pass\n",
        "tests/support.py": "import subprocess\n\ndef cli():\n    return subprocess.run(['python', '-m', 'shop'])\n\ndef data():\n    return 1\n",
        "tests/test_a.py": "from support import cli\n\ndef test_a():\n    assert cli()\n",
        "tests/test_b.py": "from support import data\n\ndef test_b():\n    assert data()\n",
    }
    assert scan(tmp_path, files).stats["languages"]["Python"]["layers"] == {"unit": 1, "e2e": 1}

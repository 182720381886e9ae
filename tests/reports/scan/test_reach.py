"""Code that no test imports may still be tested."""

import pytest

from tests.support.scanning import referenced, scan


def test_a_test_of_a_class_references_its_base(tmp_path):
    files = {
        "shop/__init__.py": "from .app import App\n",
        "shop/base.py": "class Base:\n    def route(self, path):\n        return path\n",
        "shop/app.py": "from .base import Base\n\nclass App(Base):\n    pass\n",
        "tests/test_app.py": "from shop import App\n\ndef test_route():\n    assert App().route('a')\n",
    }
    assert referenced(tmp_path, files) == {"shop/app.py", "shop/base.py"}


def test_neither_a_folder_of_tests_nor_a_script_hides_the_package_of_its_name(tmp_path):
    files = {
        "shop/__init__.py": "",
        "shop/cart.py": "def add():\n    pass\n",
        "shop.py": "import shop\n",
        "tests/shop/__init__.py": "",
        "tests/shop/test_a.py": "from shop.cart import add\n\ndef test_a():\n    assert add()\n",
    }
    assert referenced(tmp_path, files) == {"shop/cart.py"}


def test_a_siblings_macro_makes_tests_that_start_the_binary(tmp_path):
    files = {
        "Cargo.toml": '[package]\nname = "tool"\n',
        "src/main.rs": 'fn main() { println!("hi"); }',
        "tests/tests.rs": "#[macro_use]\nmod macros;\nmod cli;",
        "tests/macros.rs": """macro_rules! case { ($name:ident, $body:expr) => {
            #[test] fn $name() { $body(Command::new(env!("CARGO_BIN_EXE_tool"))); } }; }""",
        "tests/cli.rs": "case!(greets, |c| assert!(c.output()));\ncase!(ends, |c| assert!(c.status()));",
        "fuzz/Cargo.toml": '[package]\nname = "fuzz"\n',
        "fuzz/fuzz_targets/a.rs": "libfuzzer_sys::fuzz_target!(|s: &str| { assert_eq!(s, s); });",
    }
    result = scan(tmp_path, files)
    assert (result.stats["layers"]["e2e"]["tests"], result.stats["fuzz_targets"]) == (2, 1)
    assert "gaps/main-loop" not in result.findings


def test_a_requested_route_is_referenced(tmp_path):
    route = "import express from 'express';\nexport default express.Router().post('{}', () => 1);"
    files = {
        "src/hooks.ts": route.format("/hooks/:id"),
        "src/orders.ts": route.format("/orders/:id"),
        "src/app.ts": "import a from './hooks'; import b from './orders'; export const app = [a, b];",
        "src/a.test.ts": """import request from 'supertest'; import { app } from './app';
            it('posts', async () => { expect(await request(app).post('/hooks/1')).toBe(1); });""",
    }
    assert referenced(tmp_path, files) == {"src/app.ts", "src/hooks.ts"}


def test_a_test_that_requests_a_route_is_an_integration_test(tmp_path):
    files = {
        "app.py": "@app.get('/cart')\ndef cart():\n    pass\n",
        "test_a.py": "def test_a(client):\n    assert client.get('/cart')\n",
    }
    result = scan(tmp_path, files)
    assert list(result.stats["layers"]) == ["integration"]
    assert "gaps/missing-layer-e2e" not in result.findings


def test_checking_an_id_writes_nothing_and_building_a_request_sends_nothing(tmp_path):
    files = {
        "a.ts": "import mongoose from 'mongoose'; export const a = (id) => mongoose.isValidObjectId(id);",
        "c.py": "def c():\n    open(os.devnull, 'w')\n",
        "b.go": 'package b\nimport "net/http"\nfunc B() { http.NewRequest("GET", url, nil) }\n',
        "b_test.go": 'package b\nfunc TestB(t *testing.T) { http.NewRequest("GET", "https://a.com", nil) }\n',
    }
    result = scan(tmp_path, files)
    assert not {"gaps/persistence", "gaps/external-calls"} & result.findings.keys()
    assert result.stats["network_in_tests"] == 0


def test_the_methods_of_a_go_suite_run_with_it(tmp_path):
    files = {
        "go.mod": "module m\n",
        "a.go": "package m\nfunc Add() {}\n",
        "suite_test.go": "package m\ntype S struct{}\nfunc TestS(t *testing.T) { suite.Run(t, new(S)) }\n",
        "a_test.go": "package m\nfunc (s *S) TestAdd() { assert.Nil(s.T(), Add()) }\n",
    }
    assert referenced(tmp_path, files) == {"a.go"}


@pytest.mark.parametrize("module", ["@/index", "../dist/index.js", "..", "shop"])
def test_an_alias_or_the_built_package_stands_for_its_source(tmp_path, module):
    files = {
        "package.json": '{"name": "shop", "main": "dist/index.js"}',
        "src/index.ts": "export const a = () => 1;",
        "test/a.test.ts": f"import {{ a }} from '{module}'; it('a', () => expect(a()).toBe(1));",
    }
    assert referenced(tmp_path, files) == {"src/index.ts"}


@pytest.mark.parametrize(
    "app",
    [
        "module.exports = () => serve({ all: { ...require('./parts') } });",
        "module.exports = () => serve({ all: require('./parts') });",
        "import * as parts from './parts'; export default () => serve(parts);",
        "import { save } from './parts'; export default class A { @Post() add() { save(); } }",
    ],
)
def test_what_is_handed_to_a_library_is_reached(tmp_path, app):
    files = {
        "package.json": "{}",
        "build.js": "#!/usr/bin/env node\nfs.writeFileSync(path);",
        "app.ts": app,
        "parts/index.ts": "export * from './disk';",
        "parts/disk.ts": "export const save = () => fs.writeFileSync(path);",
        "a.test.ts": "import app from './app'; it('a', () => expect(app()).toBe(1));",
    }
    result = scan(tmp_path, files)
    assert result.grades["parts"] == "indirect"
    assert not {"gaps/persistence", "gaps/main-loop"} & result.findings.keys()


def test_a_method_of_a_rust_trait_is_called_unnamed(tmp_path):
    files = {
        "Cargo.toml": '[package]\nname = "m"\n',
        "src/lib.rs": "mod disk;\npub struct A;\nimpl Drop for A { fn drop(&mut self) { disk::save() } }",
        "src/disk.rs": "pub fn save() { fs::write(path, text); }",
        "tests/a.rs": "#[test]\nfn a() { assert!(m::A); }",
    }
    assert "gaps/persistence" not in scan(tmp_path, files).findings


def test_both_forms_of_a_csharp_extension(tmp_path):
    files = {
        "src/Old.cs": "namespace S; static class Old { static int Twice<T>(this T n) { return 2; } }",
        "src/New.cs": "namespace S;\nstatic class New {\nextension(int n) {\npublic int Half() => 1;\n}\n}",
        "tests/A.cs": "namespace S; class A { [Fact] void B() { Assert.Equal(n.Twice(), n.Half()); } }",
    }
    assert referenced(tmp_path, files) == {"src/Old.cs", "src/New.cs"}


def test_a_snapshot_test_leaves_its_subject_thin_but_no_gap(tmp_path):
    files = {
        "a.js": "export const a = () => fetch(url);",
        "a.test.js": "import { a } from './a'; it('a', () => expect(a()).toMatchSnapshot());",
    }
    result = scan(tmp_path, files)
    assert list(result.grades.values()) == ["thin"]
    assert "gaps/external-calls" not in result.findings

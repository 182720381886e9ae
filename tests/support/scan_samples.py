"""A small project in each language, with the declarations that line counters get wrong."""

PYTHON = {
    "pyproject.toml": '[project]\nname = "shop"\n[tool.pytest.ini_options]\npythonpath = ["src", "tests"]\n',
    "src/shop/__init__.py": "from shop.cart import total\n",
    "src/shop/cart.py": 'def total(prices):\n    """\n    >>> total([1])\n    1\n    >>> total([])\n    0\n    """\n    return sum(prices)\n',
    "tests/contracts.py": "class Contract:\n    def test_inherited(self):\n        assert self\n\ndef test_never_collected():\n    assert True\n",
    "tests/test_cart.py": '''\
import unittest

import pytest
from contracts import Contract

from shop import total

SAMPLE = """
def test_in_a_string():
    time.sleep(1)
"""
# def test_in_a_comment(): assert False


@pytest.fixture
def test_data():
    return [1, 2]


@pytest.mark.parametrize("prices", [[], [0]])
def test_empty(prices):
    def test_nested():
        pass

    assert total(prices) == 0


@pytest.mark.skip(reason="rounding is broken")
def test_rounding():
    assert total([0.1, 0.2]) == 0.3


class TestList(Contract):
    def test_own(self, test_data):
        with pytest.raises(TypeError):
            total(None)

    class TestInner:
        def test_inner(self):
            assert total([1]) == 1


class TestTuple(Contract):
    pass


class Helper:
    def test_not_collected(self):
        pass


class Legacy(unittest.TestCase):
    def testOld(self):
        self.assertEqual(total([2]), 2)


class MoreLegacy(Legacy):
    def test_new(self):
        self.assertTrue(total([2]))
''',
}

JAVASCRIPT = {
    "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
    "src/cart.js": "export function total(prices) {\n  return prices.reduce((a, b) => a + b, 0);\n}\n",
    "test/cart.test.js": """\
import assert from 'node:assert/strict';
import { describe, it, test } from 'node:test';
import { total } from '../src/cart.js';

// test('in a comment', () => {});
const sample = `test('in a string', () => { setTimeout(resolve, 5) })`;

test('adds', () => assert.equal(total([1, 2]), 3));
test.skip('rounds', () => assert.equal(total([0.1, 0.2]), 0.3));
test.todo('discounts');
describe('empty', () => {
  it('is zero', () => {
    assert.ok(/^0$/.test(String(total([]))));
  });
  it(`refuses ${null}`, async function () {
    assert.throws(() => total(null));
  });
});
""",
}

RUST = {
    "Cargo.toml": '[package]\nname = "shop-kit"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": "mod cart;\n#[cfg(test)]\nmod checks;\npub use cart::total;\n",
    "src/checks.rs": "#[test]\nfn in_its_own_file() {\n    assert_eq!(crate::total(&[]), 0);\n}\n",
    "src/cart.rs": """\
/// ```
/// assert_eq!(shop_kit::total(&[1]), 1);
/// ```
/// ```text
/// not Rust
/// ```
#[inline]
pub fn total(prices: &[u8]) -> u8 {
    prices.iter().sum()
}

#[cfg(not(test))]
pub const LIVE: bool = true;

#[cfg(test)]
mod tests {
    use super::*;

    // #[test] fn in_a_comment() {}
    const SAMPLE: &str = "#[test] fn in_a_string() { }";

    #[test]
    #[should_panic]
    fn overflows() {
        total(&[255, 1]);
    }

    #[test]
    #[ignore = "slow"]
    fn many() {
        assert!(!SAMPLE.is_empty());
    }

    macro_rules! sums {
        ($($name:ident: $prices:expr => $sum:expr,)*) => {$(
            #[test]
            fn $name() {
                assert_eq!(total($prices), $sum);
            }
        )*};
    }
    sums! {
        one: &[1] => 1,
        two: &[1, 2] => 3,
    }
}
""",
    "tests/public.rs": "use shop_kit::total;\n\n#[test]\nfn adds() {\n    assert_eq!(total(&[1, 2]), 3);\n}\n",
}

GO = {
    "go.mod": "module example.com/shop\n\ngo 1.20\n",
    "cart.go": "package shop\n\nfunc Total(prices []int) int {\n\treturn len(prices)\n}\n",
    "cart_test.go": """\
package shop

import (
	"fmt"
	"testing"
)

// func TestInAComment(t *testing.T) {}
const sample = `
func TestInAString(t *testing.T) {}
`

func TestMain(m *testing.M) { m.Run() }
func Testify()              {}

func TestTotal(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Run("sub", func(t *testing.T) {
		if Total(nil) != 0 {
			t.Errorf("not zero")
		}
	})
}

func BenchmarkTotal(b *testing.B) { Total(nil) }
func FuzzTotal(f *testing.F)      { f.Fuzz(func(t *testing.T, n int) { Total([]int{n}) }) }

func ExampleTotal() {
	fmt.Println(Total(nil))
	// Output: 0
}

func ExampleTotal_neverRun() { Total(nil) }
""",
}

JAVA = {
    "pom.xml": "<project>\n<artifactId>junit-jupiter</artifactId>\n<!-- jacoco -->\n</project>\n",
    "src/main/java/shop/Latest.java": "package shop;\n\npublic class Latest {\n  public static int of(int n) { return n; }\n}\n",
    "src/test/java/shop/Contract.java": """\
package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

abstract class Contract {
  @Test void inherited() { assertEquals(1, Latest.of(1)); }
  @Test void overridden() { assertEquals(2, Latest.of(2)); }
}
""",
    "src/test/java/shop/OtherTest.java": "package shop;\n\nclass OtherTest extends Contract {}\n",
    "src/test/java/shop/LatestTest.java": """\
package shop;

import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.*;

class LatestTest extends Contract {
  // @Test void inAComment() {}
  String sample = "@Test void inAString() {}";

  @BeforeEach void testSetUp() {}
  @Override @Test @Disabled("not yet") void overridden() {}
  @Test @Tag("slow") void refuses() { assertThrows(Error.class, () -> Latest.of(-1)); }

  @Nested class Inner {
    @org.junit.jupiter.api.Test void inner() { assertTrue(Latest.of(1) > 0); }
  }
}
""",
}

KOTLIN = {
    "build.gradle.kts": 'plugins { id("org.jetbrains.kotlinx.kover") }\ndependencies { testImplementation(kotlin("test")) }\n',
    "src/main/kotlin/shop/Cart.kt": "package shop\n\nfun List<Int>.total() = sum()\n",
    "src/test/kotlin/shop/CartTest.kt": """\
package shop

import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Disabled
import org.junit.jupiter.api.Test

abstract class Contract {
    @Test
    fun inherited() {
        assertEquals(0, listOf<Int>().total())
    }
}

class CartTest : Contract() {
    // @Test fun inAComment() {}
    val sample = "@Test fun inAString() {}"

    @Test
    fun `adds two prices`() {
        assertEquals(3, listOf(1, 2).total())
    }

    @Disabled("later")
    @Test
    fun rounds() {
        assertEquals(1, listOf(1).total())
    }
}

class OtherTest : Contract()
""",
}

SCALA = {
    "build.sbt": 'libraryDependencies += "org.scalatest" %% "scalatest" % "3.2.19" % Test\n',
    "src/main/scala/shop/Cart.scala": "package shop\n\nobject Cart {\n  def total(prices: Seq[Int]): Int = prices.sum\n}\n",
    "src/test/scala/shop/CartSpec.scala": """\
package shop

import org.scalatest.flatspec.AnyFlatSpec
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.matchers.should.Matchers
import org.scalatest.wordspec.AnyWordSpec

class CartSuite extends AnyFunSuite {
  // test("in a comment") {}
  val sample = "test(\\"in a string\\") {}"
  test("adds") { assert(Cart.total(Seq(1, 2)) == 3) }
  ignore("rounds") { assert(Cart.total(Nil) == 0) }
}

class CartSpec extends AnyFlatSpec with Matchers {
  "A cart" should "be empty" in { Cart.total(Nil) shouldBe 0 }
  it should "refuse null" in { intercept[NullPointerException] { Cart.total(null) } }
}

class CartWords extends AnyWordSpec with Matchers {
  "A cart" should {
    "add one" in { Cart.total(Seq(1)) should be(1) }
  }
}
""",
}

CSHARP = {
    "src/Shop/Shop.csproj": "<Project></Project>\n",
    "src/Shop/Cart.cs": "namespace Shop\n{\n    public class Cart\n    {\n        public static int Total(int n) { return n; }\n    }\n}\n",
    "Shop.Tests/Shop.Tests.csproj": '<Project>\n<PackageReference Include="coverlet.collector" />\n<IsTestProject>true</IsTestProject>\n</Project>\n',
    "Shop.Tests/Adding.cs": """\
using NUnit.Framework;

namespace Shop.Tests
{
    public abstract class Contract
    {
        [Test] public void Inherited() { Assert.AreEqual(1, Cart.Total(1)); }
    }

    [TestFixture]
    public class Adding : Contract
    {
        // [Test] public void InAComment() {}
        public string Sample = @"[Test] public void InAString() {}";

        [SetUp] public void TestSetUp() {}
        [TestCase(1)] [TestCase(2)] public void Same(int n) { Assert.AreEqual(n, Cart.Total(n)); }
        [Test, Ignore("later")] public void Rounds() { Assert.Fail(); }
    }

    [TestFixture]
    public class Other : Contract {}
}
""",
}

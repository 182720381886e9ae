<testsuites id="" name="" tests="13" failures="1" skipped="1" errors="0" time="46.70334">
<testsuite name="cart/cart.spec.ts" timestamp="2026-12-26T21:35:33.864Z" hostname="desktop" tests="12" failures="1" skipped="1" time="0.904" errors="0">
<testcase name="[desktop] cart › adds up" classname="cart/cart.spec.ts" time="0.031">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.04">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 12
Received: 0
    at /home/ci/shop/tests/cart/cart.spec.ts:7:19]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-adds-up-desktop/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="[desktop] cart › is empty" classname="cart/cart.spec.ts" time="0.124">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-is-empty-desktop/error-context.md]]
]]>
</system-out>
<rerunFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.042">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 0
Received: 1
    at /home/ci/shop/tests/cart/cart.spec.ts:11:24]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-is-empty-desktop-retry1/error-context.md]]
]]>
</system-out>
</rerunFailure>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [desktop] › cart/cart.spec.ts:10:3 › cart › is empty ─────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 0
    Received: 1

       9 |
      10 |   test('is empty', async () => {
    > 11 |     expect([1].length).toBe(0);
         |                        ^
      12 |   });
      13 |
      14 |   test('opens', async () => {
        at /home/ci/shop/tests/cart/cart.spec.ts:11:24

    Error Context: ../test-results/cart-cart-cart-is-empty-desktop/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 0
    Received: 1

       9 |
      10 |   test('is empty', async () => {
    > 11 |     expect([1].length).toBe(0);
         |                        ^
      12 |   });
      13 |
      14 |   test('opens', async () => {
        at /home/ci/shop/tests/cart/cart.spec.ts:11:24

    Error Context: ../test-results/cart-cart-cart-is-empty-desktop-retry1/error-context.md
]]>
</failure>
</testcase>
<testcase name="[desktop] cart › opens" classname="cart/cart.spec.ts" time="0.066">
</testcase>
<testcase name="[desktop] cart › ships a small parcel" classname="cart/cart.spec.ts" time="0.061">
</testcase>
<testcase name="[desktop] cart › ships a large parcel" classname="cart/cart.spec.ts" time="0.087">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.09">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: false
Received: true
    at /home/ci/shop/tests/cart/cart.spec.ts:20:44]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-ships-a-large-parcel-desktop/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="[desktop] cart › fits the screen" classname="cart/cart.spec.ts" time="0.043">
</testcase>
<testcase name="[desktop] cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t" classname="cart/cart.spec.ts" time="0.022">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.023">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: "/"
Received: "https://ann:hunter2@shop.test/in?code=s3cr3t"
    at /home/ci/shop/tests/cart/cart.spec.ts:30:17]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-signs-in-at-cbc60-r2-shop-test-in-code-s3cr3t-desktop/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="[desktop] cart › is shared" classname="cart/cart.spec.ts">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="[desktop] cart › rounds" classname="cart/cart.spec.ts" time="0.062">
<properties>
<property name="fail" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-rounds-desktop/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="[desktop] order › is placed" classname="cart/cart.spec.ts" time="0.046">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="[desktop] order › is sent" classname="cart/cart.spec.ts" time="0.031">
<properties>
<property name="serial" value="">
</property>
</properties>
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.036">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: false
Received: true
    at /home/ci/shop/tests/cart/cart.spec.ts:42:57]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-order-is-sent-desktop/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="[desktop] order › arrives" classname="cart/cart.spec.ts" time="0.064">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
</testsuite>
<testsuite name="pay.spec.ts" timestamp="2026-12-26T21:35:33.864Z" hostname="desktop" tests="1" failures="0" skipped="0" time="10.782" errors="0">
<testcase name="[desktop] pays" classname="pay.spec.ts" time="2.761">
<flakyError message="locator.click: Timeout 5000ms exceeded." type="TimeoutError" time="8.021">
<stackTrace>
<![CDATA[TimeoutError: locator.click: Timeout 5000ms exceeded.
Call log:
  - waiting for getByRole('button', { name: 'Pay' })

    at Checkout.pay (/home/ci/shop/pages/checkout.ts:9:8)
    at /home/ci/shop/tests/pay.spec.ts:7:28]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/pay-pays-desktop/error-context.md]]
]]>
</system-out>
</flakyError>
</testcase>
</testsuite>
</testsuites>

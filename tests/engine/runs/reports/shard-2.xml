<testsuites id="" name="" tests="13" failures="2" skipped="1" errors="0" time="64.519047">
<testsuite name="pay.spec.ts" timestamp="2026-12-26T21:36:23.819Z" hostname="desktop" tests="1" failures="0" skipped="0" time="7.125" errors="0">
<testcase name="[desktop] keeps the receipt" classname="pay.spec.ts" time="3.806">
<flakyError message="Test timeout of 3000ms exceeded." type="Error" time="3.319">
<stackTrace>
<![CDATA[Test timeout of 3000ms exceeded.]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/pay-keeps-the-receipt-desktop/error-context.md]]
]]>
</system-out>
</flakyError>
</testcase>
</testsuite>
<testsuite name="cart/cart.spec.ts" timestamp="2026-12-26T21:36:23.819Z" hostname="phone" tests="12" failures="2" skipped="1" time="1.379" errors="0">
<testcase name="[phone] cart › adds up" classname="cart/cart.spec.ts" time="0.092">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.073">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 12
Received: 0
    at /home/ci/shop/tests/cart/cart.spec.ts:7:19]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-adds-up-phone/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="[phone] cart › is empty" classname="cart/cart.spec.ts" time="0.149">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-is-empty-phone/error-context.md]]
]]>
</system-out>
<rerunFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.047">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 0
Received: 1
    at /home/ci/shop/tests/cart/cart.spec.ts:11:24]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-is-empty-phone-retry1/error-context.md]]
]]>
</system-out>
</rerunFailure>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [phone] › cart/cart.spec.ts:10:3 › cart › is empty ───────────────────────────────────────────────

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

    Error Context: ../test-results/cart-cart-cart-is-empty-phone/error-context.md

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

    Error Context: ../test-results/cart-cart-cart-is-empty-phone-retry1/error-context.md
]]>
</failure>
</testcase>
<testcase name="[phone] cart › opens" classname="cart/cart.spec.ts" time="0.074">
</testcase>
<testcase name="[phone] cart › ships a small parcel" classname="cart/cart.spec.ts" time="0.153">
</testcase>
<testcase name="[phone] cart › ships a large parcel" classname="cart/cart.spec.ts" time="0.06">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.05">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: false
Received: true
    at /home/ci/shop/tests/cart/cart.spec.ts:20:44]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-ships-a-large-parcel-phone/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="[phone] cart › fits the screen" classname="cart/cart.spec.ts" time="0.172">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-fits-the-screen-phone/error-context.md]]
]]>
</system-out>
<rerunFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.066">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: "desktop"
Received: "phone"
    at /home/ci/shop/tests/cart/cart.spec.ts:25:38]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-fits-the-screen-phone-retry1/error-context.md]]
]]>
</system-out>
</rerunFailure>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [phone] › cart/cart.spec.ts:24:3 › cart › fits the screen ────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: "desktop"
    Received: "phone"

      23 |
      24 |   test('fits the screen', async () => {
    > 25 |     expect(test.info().project.name).toBe('desktop');
         |                                      ^
      26 |   });
      27 |
      28 |   test('signs in at https://ann:hunter2@shop.test/in?code=s3cr3t', async () => {
        at /home/ci/shop/tests/cart/cart.spec.ts:25:38

    Error Context: ../test-results/cart-cart-cart-fits-the-screen-phone/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: "desktop"
    Received: "phone"

      23 |
      24 |   test('fits the screen', async () => {
    > 25 |     expect(test.info().project.name).toBe('desktop');
         |                                      ^
      26 |   });
      27 |
      28 |   test('signs in at https://ann:hunter2@shop.test/in?code=s3cr3t', async () => {
        at /home/ci/shop/tests/cart/cart.spec.ts:25:38

    Error Context: ../test-results/cart-cart-cart-fits-the-screen-phone-retry1/error-context.md
]]>
</failure>
</testcase>
<testcase name="[phone] cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t" classname="cart/cart.spec.ts" time="0.034">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.049">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: "/"
Received: "https://ann:hunter2@shop.test/in?code=s3cr3t"
    at /home/ci/shop/tests/cart/cart.spec.ts:30:17]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-signs-in-at-cbc60-r2-shop-test-in-code-s3cr3t-phone/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="[phone] cart › is shared" classname="cart/cart.spec.ts">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="[phone] cart › rounds" classname="cart/cart.spec.ts" time="0.123">
<properties>
<property name="fail" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-rounds-phone/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="[phone] order › is placed" classname="cart/cart.spec.ts" time="0.043">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="[phone] order › is sent" classname="cart/cart.spec.ts" time="0.073">
<properties>
<property name="serial" value="">
</property>
</properties>
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.059">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: false
Received: true
    at /home/ci/shop/tests/cart/cart.spec.ts:42:57]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-order-is-sent-phone/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
<testcase name="[phone] order › arrives" classname="cart/cart.spec.ts" time="0.025">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
</testsuite>
</testsuites>

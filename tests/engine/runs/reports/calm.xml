<testsuites id="" name="" tests="26" failures="3" skipped="2" errors="0" time="45.858843">
<testsuite name="cart/cart.spec.ts" timestamp="2026-12-26T21:33:35.013Z" hostname="desktop" tests="12" failures="1" skipped="1" time="0.703" errors="0">
<testcase name="cart › adds up" classname="cart/cart.spec.ts" time="0.04">
</testcase>
<testcase name="cart › is empty" classname="cart/cart.spec.ts" time="0.181">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-is-empty-desktop/error-context.md]]
]]>
</system-out>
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
]]>
</failure>
</testcase>
<testcase name="cart › opens" classname="cart/cart.spec.ts" time="0.08">
</testcase>
<testcase name="cart › ships a small parcel" classname="cart/cart.spec.ts" time="0.095">
</testcase>
<testcase name="cart › ships a large parcel" classname="cart/cart.spec.ts" time="0.017">
</testcase>
<testcase name="cart › fits the screen" classname="cart/cart.spec.ts" time="0.021">
</testcase>
<testcase name="cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t" classname="cart/cart.spec.ts" time="0.056">
</testcase>
<testcase name="cart › is shared" classname="cart/cart.spec.ts">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="cart › rounds" classname="cart/cart.spec.ts" time="0.068">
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
<testcase name="order › is placed" classname="cart/cart.spec.ts" time="0.043">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="order › is sent" classname="cart/cart.spec.ts" time="0.05">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="order › arrives" classname="cart/cart.spec.ts" time="0.052">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
</testsuite>
<testsuite name="pay.spec.ts" timestamp="2026-12-26T21:33:35.013Z" hostname="desktop" tests="2" failures="0" skipped="0" time="7.115" errors="0">
<testcase name="pays" classname="pay.spec.ts" time="4.259">
</testcase>
<testcase name="keeps the receipt" classname="pay.spec.ts" time="2.856">
</testcase>
</testsuite>
<testsuite name="cart/cart.spec.ts" timestamp="2026-12-26T21:33:35.013Z" hostname="phone" tests="12" failures="2" skipped="1" time="0.953" errors="0">
<testcase name="cart › adds up" classname="cart/cart.spec.ts" time="0.064">
</testcase>
<testcase name="cart › is empty" classname="cart/cart.spec.ts" time="0.163">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-is-empty-phone/error-context.md]]
]]>
</system-out>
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
]]>
</failure>
</testcase>
<testcase name="cart › opens" classname="cart/cart.spec.ts" time="0.073">
</testcase>
<testcase name="cart › ships a small parcel" classname="cart/cart.spec.ts" time="0.053">
</testcase>
<testcase name="cart › ships a large parcel" classname="cart/cart.spec.ts" time="0.021">
</testcase>
<testcase name="cart › fits the screen" classname="cart/cart.spec.ts" time="0.086">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-fits-the-screen-phone/error-context.md]]
]]>
</system-out>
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
]]>
</failure>
</testcase>
<testcase name="cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t" classname="cart/cart.spec.ts" time="0.11">
</testcase>
<testcase name="cart › is shared" classname="cart/cart.spec.ts">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="cart › rounds" classname="cart/cart.spec.ts" time="0.212">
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
<testcase name="order › is placed" classname="cart/cart.spec.ts" time="0.068">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="order › is sent" classname="cart/cart.spec.ts" time="0.075">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="order › arrives" classname="cart/cart.spec.ts" time="0.028">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
</testsuite>
</testsuites>

<testsuites id="" name="" tests="26" failures="11" skipped="4" errors="2" time="63.468095999999996">
<testsuite name="cart/cart.spec.ts" timestamp="2026-12-26T21:34:26.800Z" hostname="desktop" tests="12" failures="5" skipped="2" time="0.67" errors="0">
<testcase name="cart › adds up" classname="cart/cart.spec.ts" time="0.093">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-adds-up-desktop/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [desktop] › cart/cart.spec.ts:5:3 › cart › adds up @money ────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 12
    Received: 0

       5 |   test('adds up', { tag: '@money' }, async () => {
       6 |     const total = isSlow() ? 0 : 12;
    >  7 |     expect(total).toBe(12);
         |                   ^
       8 |   });
       9 |
      10 |   test('is empty', async () => {
        at /home/ci/shop/tests/cart/cart.spec.ts:7:19

    Error Context: ../test-results/cart-cart-cart-adds-up-desktop/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › is empty" classname="cart/cart.spec.ts" time="0.051">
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
<testcase name="cart › opens" classname="cart/cart.spec.ts" time="0.045">
</testcase>
<testcase name="cart › ships a small parcel" classname="cart/cart.spec.ts" time="0.039">
</testcase>
<testcase name="cart › ships a large parcel" classname="cart/cart.spec.ts" time="0.079">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-ships-a-large-parcel-desktop/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [desktop] › cart/cart.spec.ts:19:5 › cart › ships a large parcel ─────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: false
    Received: true

      18 |   for (const size of ['small', 'large']) {
      19 |     test(`ships a ${size} parcel`, async () => {
    > 20 |       expect(size === 'large' && isSlow()).toBe(false);
         |                                            ^
      21 |     });
      22 |   }
      23 |
        at /home/ci/shop/tests/cart/cart.spec.ts:20:44

    Error Context: ../test-results/cart-cart-cart-ships-a-large-parcel-desktop/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › fits the screen" classname="cart/cart.spec.ts" time="0.009">
</testcase>
<testcase name="cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t" classname="cart/cart.spec.ts" time="0.13">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-signs-in-at-cbc60-r2-shop-test-in-code-s3cr3t-desktop/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [desktop] › cart/cart.spec.ts:28:3 › cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t 

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: "/"
    Received: "https://ann:hunter2@shop.test/in?code=s3cr3t"

      28 |   test('signs in at https://ann:hunter2@shop.test/in?code=s3cr3t', async () => {
      29 |     const url = isSlow() ? 'https://ann:hunter2@shop.test/in?code=s3cr3t' : '/';
    > 30 |     expect(url).toBe('/');
         |                 ^
      31 |   });
      32 |
      33 |   test.skip('is shared', async () => {});
        at /home/ci/shop/tests/cart/cart.spec.ts:30:17

    Error Context: ../test-results/cart-cart-cart-signs-in-at-cbc60-r2-shop-test-in-code-s3cr3t-desktop/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › is shared" classname="cart/cart.spec.ts">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="cart › rounds" classname="cart/cart.spec.ts" time="0.092">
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
<testcase name="order › is placed" classname="cart/cart.spec.ts" time="0.075">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="order › is sent" classname="cart/cart.spec.ts" time="0.057">
<properties>
<property name="serial" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-order-is-sent-desktop/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [desktop] › cart/cart.spec.ts:49:3 › order › is sent ─────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: false
    Received: true

      40 | test.describe.serial('order', () => {
      41 |   test.beforeEach(async () => {
    > 42 |     expect(test.info().title === 'is sent' && isSlow()).toBe(false);
         |                                                         ^
      43 |   });
      44 |
      45 |   test('is placed', async () => {
        at /home/ci/shop/tests/cart/cart.spec.ts:42:57

    Error Context: ../test-results/cart-cart-order-is-sent-desktop/error-context.md
]]>
</failure>
</testcase>
<testcase name="order › arrives" classname="cart/cart.spec.ts">
<properties>
<property name="serial" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
</testsuite>
<testsuite name="pay.spec.ts" timestamp="2026-12-26T21:34:26.800Z" hostname="desktop" tests="2" failures="0" skipped="0" time="10.614" errors="2">
<testcase name="pays" classname="pay.spec.ts" time="7.157">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/pay-pays-desktop/error-context.md]]
]]>
</system-out>
<error message="locator.click: Timeout 5000ms exceeded." type="TimeoutError">
<![CDATA[  [desktop] › pay.spec.ts:5:1 › pays ───────────────────────────────────────────────────────────────

    TimeoutError: locator.click: Timeout 5000ms exceeded.
    Call log:
      - waiting for getByRole('button', { name: 'Pay' })


       at ../pages/checkout.ts:9

       7 |     await this.page
       8 |       .getByRole('button', { name: 'Pay' })
    >  9 |       .click({ timeout: 5000 });
         |        ^
      10 |   }
      11 | }
      12 |
        at Checkout.pay (/home/ci/shop/pages/checkout.ts:9:8)
        at /home/ci/shop/tests/pay.spec.ts:7:28

    Error Context: ../test-results/pay-pays-desktop/error-context.md
]]>
</error>
</testcase>
<testcase name="keeps the receipt" classname="pay.spec.ts" time="3.457">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/pay-keeps-the-receipt-desktop/error-context.md]]
]]>
</system-out>
<error message="Test timeout of 3000ms exceeded." type="Error">
<![CDATA[  [desktop] › pay.spec.ts:11:1 › keeps the receipt ─────────────────────────────────────────────────

    Test timeout of 3000ms exceeded.

    Error: locator.click: Test timeout of 3000ms exceeded.
    Call log:
      - waiting for getByRole('heading')


      12 |   await page.setContent(isSlow() ? 'Loading' : '<h1>Receipt</h1>');
      13 |   if (isSlow()) test.setTimeout(3000);
    > 14 |   await page.getByRole('heading').click();
         |                                   ^
      15 |   await expect(page.getByRole('heading')).toHaveText('Receipt');
      16 | });
      17 |
        at /home/ci/shop/tests/pay.spec.ts:14:35

    Error Context: ../test-results/pay-keeps-the-receipt-desktop/error-context.md
]]>
</error>
</testcase>
</testsuite>
<testsuite name="cart/cart.spec.ts" timestamp="2026-12-26T21:34:26.800Z" hostname="phone" tests="12" failures="6" skipped="2" time="0.403" errors="0">
<testcase name="cart › adds up" classname="cart/cart.spec.ts" time="0.028">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-adds-up-phone/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [phone] › cart/cart.spec.ts:5:3 › cart › adds up @money ──────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 12
    Received: 0

       5 |   test('adds up', { tag: '@money' }, async () => {
       6 |     const total = isSlow() ? 0 : 12;
    >  7 |     expect(total).toBe(12);
         |                   ^
       8 |   });
       9 |
      10 |   test('is empty', async () => {
        at /home/ci/shop/tests/cart/cart.spec.ts:7:19

    Error Context: ../test-results/cart-cart-cart-adds-up-phone/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › is empty" classname="cart/cart.spec.ts" time="0.048">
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
<testcase name="cart › opens" classname="cart/cart.spec.ts" time="0.021">
</testcase>
<testcase name="cart › ships a small parcel" classname="cart/cart.spec.ts" time="0.072">
</testcase>
<testcase name="cart › ships a large parcel" classname="cart/cart.spec.ts" time="0.057">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-ships-a-large-parcel-phone/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [phone] › cart/cart.spec.ts:19:5 › cart › ships a large parcel ───────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: false
    Received: true

      18 |   for (const size of ['small', 'large']) {
      19 |     test(`ships a ${size} parcel`, async () => {
    > 20 |       expect(size === 'large' && isSlow()).toBe(false);
         |                                            ^
      21 |     });
      22 |   }
      23 |
        at /home/ci/shop/tests/cart/cart.spec.ts:20:44

    Error Context: ../test-results/cart-cart-cart-ships-a-large-parcel-phone/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › fits the screen" classname="cart/cart.spec.ts" time="0.02">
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
<testcase name="cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t" classname="cart/cart.spec.ts" time="0.04">
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-cart-signs-in-at-cbc60-r2-shop-test-in-code-s3cr3t-phone/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [phone] › cart/cart.spec.ts:28:3 › cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t 

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: "/"
    Received: "https://ann:hunter2@shop.test/in?code=s3cr3t"

      28 |   test('signs in at https://ann:hunter2@shop.test/in?code=s3cr3t', async () => {
      29 |     const url = isSlow() ? 'https://ann:hunter2@shop.test/in?code=s3cr3t' : '/';
    > 30 |     expect(url).toBe('/');
         |                 ^
      31 |   });
      32 |
      33 |   test.skip('is shared', async () => {});
        at /home/ci/shop/tests/cart/cart.spec.ts:30:17

    Error Context: ../test-results/cart-cart-cart-signs-in-at-cbc60-r2-shop-test-in-code-s3cr3t-phone/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › is shared" classname="cart/cart.spec.ts">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="cart › rounds" classname="cart/cart.spec.ts" time="0.041">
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
<testcase name="order › is placed" classname="cart/cart.spec.ts" time="0.061">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="order › is sent" classname="cart/cart.spec.ts" time="0.015">
<properties>
<property name="serial" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../test-results/cart-cart-order-is-sent-phone/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  [phone] › cart/cart.spec.ts:49:3 › order › is sent ───────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: false
    Received: true

      40 | test.describe.serial('order', () => {
      41 |   test.beforeEach(async () => {
    > 42 |     expect(test.info().title === 'is sent' && isSlow()).toBe(false);
         |                                                         ^
      43 |   });
      44 |
      45 |   test('is placed', async () => {
        at /home/ci/shop/tests/cart/cart.spec.ts:42:57

    Error Context: ../test-results/cart-cart-order-is-sent-phone/error-context.md
]]>
</failure>
</testcase>
<testcase name="order › arrives" classname="cart/cart.spec.ts">
<properties>
<property name="serial" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
</testsuite>
</testsuites>

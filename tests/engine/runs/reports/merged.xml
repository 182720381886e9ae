<testsuites id="" name="" tests="26" failures="3" skipped="2" errors="0" time="114.63804711914062">
<testsuite name="cart/cart.spec.ts" timestamp="2026-12-26T21:37:31.550Z" hostname="desktop" tests="12" failures="1" skipped="1" time="0.904" errors="0">
<testcase name="cart › adds up" classname="cart/cart.spec.ts" time="0.071">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/83c901cce69b24204acfd926a7671d905ea1a14e.md]]
]]>
</system-out>
</testcase>
<testcase name="cart › is empty" classname="cart/cart.spec.ts" time="0.166">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/baa01910fd6816df544d071bfa6f5beb3c907e7c.md]]

[[ATTACHMENT|../blobs/resources/e268cfa6165139adcc9495747c427d729838c3d8.md]]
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

    Error Context: ../blobs/resources/baa01910fd6816df544d071bfa6f5beb3c907e7c.md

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

    Error Context: ../blobs/resources/e268cfa6165139adcc9495747c427d729838c3d8.md
]]>
</failure>
</testcase>
<testcase name="cart › opens" classname="cart/cart.spec.ts" time="0.066">
</testcase>
<testcase name="cart › ships a small parcel" classname="cart/cart.spec.ts" time="0.061">
</testcase>
<testcase name="cart › ships a large parcel" classname="cart/cart.spec.ts" time="0.177">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/b54b921f16b2bf410e05688052ad487581b5ee76.md]]
]]>
</system-out>
</testcase>
<testcase name="cart › fits the screen" classname="cart/cart.spec.ts" time="0.043">
</testcase>
<testcase name="cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t" classname="cart/cart.spec.ts" time="0.045">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/cc51adc1bbba222d9a0f2fd541bc716d7c734211.md]]
]]>
</system-out>
</testcase>
<testcase name="cart › is shared" classname="cart/cart.spec.ts">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="cart › rounds" classname="cart/cart.spec.ts" time="0.062">
<properties>
<property name="fail" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/4fb4cbace52334a8a55244b31b95e6bfad242d99.md]]
]]>
</system-out>
</testcase>
<testcase name="order › is placed" classname="cart/cart.spec.ts" time="0.082">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="order › is sent" classname="cart/cart.spec.ts" time="0.067">
<properties>
<property name="serial" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/98997b0b814b1246fcd57ecf1b3d008047995e56.md]]
]]>
</system-out>
</testcase>
<testcase name="order › arrives" classname="cart/cart.spec.ts" time="0.064">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
</testsuite>
<testsuite name="pay.spec.ts" timestamp="2026-12-26T21:37:31.550Z" hostname="desktop" tests="1" failures="0" skipped="0" time="10.782" errors="0">
<testcase name="pays" classname="pay.spec.ts" time="10.782">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/83d70a9ffd12b297a3a13700915c29009fb73657.md]]
]]>
</system-out>
</testcase>
</testsuite>
<testsuite name="pay.spec.ts" timestamp="2026-12-26T21:37:31.550Z" hostname="desktop" tests="1" failures="0" skipped="0" time="7.125" errors="0">
<testcase name="keeps the receipt" classname="pay.spec.ts" time="7.125">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/2f3d32fc54fc6169fb7015b1def2de86c6fd173a.md]]
]]>
</system-out>
</testcase>
</testsuite>
<testsuite name="cart/cart.spec.ts" timestamp="2026-12-26T21:37:31.550Z" hostname="phone" tests="12" failures="2" skipped="1" time="1.379" errors="0">
<testcase name="cart › adds up" classname="cart/cart.spec.ts" time="0.165">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/a356f77cefb13eef809d83908886e40039bee088.md]]
]]>
</system-out>
</testcase>
<testcase name="cart › is empty" classname="cart/cart.spec.ts" time="0.196">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/a4bbae45bb606a1933670eebf9232d440366ace2.md]]

[[ATTACHMENT|../blobs/resources/aeffef0f144b953429ac60567adb4b85c94d315b.md]]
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

    Error Context: ../blobs/resources/a4bbae45bb606a1933670eebf9232d440366ace2.md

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

    Error Context: ../blobs/resources/aeffef0f144b953429ac60567adb4b85c94d315b.md
]]>
</failure>
</testcase>
<testcase name="cart › opens" classname="cart/cart.spec.ts" time="0.074">
</testcase>
<testcase name="cart › ships a small parcel" classname="cart/cart.spec.ts" time="0.153">
</testcase>
<testcase name="cart › ships a large parcel" classname="cart/cart.spec.ts" time="0.11">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/940f3f98f0d7e43ed5eeb94b2dc65ef9c9f40c70.md]]
]]>
</system-out>
</testcase>
<testcase name="cart › fits the screen" classname="cart/cart.spec.ts" time="0.238">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/5f512222b79c6db4152ed286bd4956e1fa8f40dc.md]]

[[ATTACHMENT|../blobs/resources/2af35549da775312ed3c1ea30bec60d4cc782831.md]]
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

    Error Context: ../blobs/resources/5f512222b79c6db4152ed286bd4956e1fa8f40dc.md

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

    Error Context: ../blobs/resources/2af35549da775312ed3c1ea30bec60d4cc782831.md
]]>
</failure>
</testcase>
<testcase name="cart › signs in at https://ann:hunter2@shop.test/in?code=s3cr3t" classname="cart/cart.spec.ts" time="0.083">
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/382c01f581b06bb6770bc88d61e6ad8c30794bdb.md]]
]]>
</system-out>
</testcase>
<testcase name="cart › is shared" classname="cart/cart.spec.ts">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="cart › rounds" classname="cart/cart.spec.ts" time="0.123">
<properties>
<property name="fail" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/47496d8e2182e0f3c2400ced831e2a1373373d7e.md]]
]]>
</system-out>
</testcase>
<testcase name="order › is placed" classname="cart/cart.spec.ts" time="0.08">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
<testcase name="order › is sent" classname="cart/cart.spec.ts" time="0.132">
<properties>
<property name="serial" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../blobs/resources/03c0fb24f6c6dccd60c1795e67071cc3c0335493.md]]
]]>
</system-out>
</testcase>
<testcase name="order › arrives" classname="cart/cart.spec.ts" time="0.025">
<properties>
<property name="serial" value="">
</property>
</properties>
</testcase>
</testsuite>
</testsuites>

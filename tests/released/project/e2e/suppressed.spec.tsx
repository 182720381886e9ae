import { expect, test } from '@playwright/test';

test('pays', async ({ page }) => {
  // suitewise-disable-next-line WAIT-001 -- a line comment with its reason
  await page.waitForTimeout(100);
  /* suitewise-disable-next-line WAIT-001 -- a block comment with its reason */
  await page.waitForTimeout(200);
  /*
   * suitewise-disable-next-line WAIT-001 -- a reason that
   * runs on to the next line
   */
  await page.waitForTimeout(300);
  // qaiq-disable-next-line WAIT-001 -- the prefix of the older tool
  await page.waitForTimeout(400);
  // suitewise-disable-next-line WAIT-001 -- 決済ウィジェットは準備完了を通知しないため
  await page.waitForTimeout(500);
  // suitewise-disable-next-line WAIT-003, WAIT-103 -- two rules in one directive

  // suitewise-disable-next-line WAIT-001 -- stacked under another directive
  await page.waitForLoadState('networkidle'); await page.getByRole('link').click({ force: true }); await page.waitForTimeout(600);
  // eslint-disable-next-line playwright/no-wait-for-timeout -- an eslint comment above the line
  await page.waitForTimeout(700);
  await page.waitForTimeout(800); // eslint-disable-line playwright/no-wait-for-timeout -- an eslint comment on the line
  /* eslint-disable playwright/no-wait-for-timeout -- an eslint block around the line */
  await page.waitForTimeout(900);
  /* eslint-enable playwright/no-wait-for-timeout */
  const banner = (
    <p>
      {/* suitewise-disable-next-line WAIT-001 -- a comment among JSX children */}
      {await page.waitForTimeout(1000)}
    </p>
  );
  await expect(page.getByRole('main')).toHaveText(String(banner));
});

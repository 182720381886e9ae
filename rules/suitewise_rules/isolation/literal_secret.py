from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, rule

BAD = """
test('signs in', async ({ page }) => {
  await page.getByLabel('Password').fill('correct-horse-42');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page).toHaveURL('/home');
});
"""
GOOD = BAD.replace("'correct-horse-42'", "process.env.MEMBER_PASSWORD!")
MESSAGE = "This password or token is written in the suite. Read it from the environment."


@rule(
    id="ISO-101",
    title="Literal password or token",
    severity=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def literal_secret(file: SuiteFile) -> Iterator[Problem]:
    """A credential in the source is known to everyone who can read the repository, stays in its
    history, and ties the suite to one environment.

    Its value is masked in every output. Left alone are plainly wrong or made-up values, the
    names of variables, symbols such as `token: 'ETH'`, and settings such as `tokenEncoding`.
    """
    for secret in file.secrets_used:
        if secret.is_plainly_wrong or secret.is_made_up or secret.names_a_variable:
            continue
        test = file.test_around(secret.use)
        if not (test and test.is_negative):
            yield Problem(
                secret.use, MESSAGE, causes=file.cause(secret.literal, "It is written here.")
            )

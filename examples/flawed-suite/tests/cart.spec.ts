import { expect, test } from '../support/fixtures';

test('keeps the books that were added', async ({ cart }) => {
  await cart.add('Middlemarch');
  await cart.add('Persuasion');
  await cart.shows('Middlemarch', 'Persuasion');
});

test('is empty once the last book is removed', async ({ cart }) => {
  await cart.add('Middlemarch');
  cart.remove('Middlemarch');
  expect(cart.emptyNotice).toBeTruthy();
});

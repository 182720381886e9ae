import { expect, test } from '@playwright/test';
import { NotesPage } from '../pages/notes-page';

test('sound: adds a note', async ({ page }) => {
  const notebook = new NotesPage(page);
  await notebook.open();
  await notebook.add('Milk');
  await expect(notebook.notes).toHaveText(['Bread', 'Tea', 'Milk']);
});

test('races: keeps a note', async ({ page }) => {
  const notebook = new NotesPage(page);
  await notebook.open();
  await notebook.add('Milk');
  await page.reload();
  await expect(notebook.notes).toHaveText(['Bread', 'Tea', 'Milk']);
});

test('hollow: finds a note', async ({ page }) => {
  const notebook = new NotesPage(page);
  await notebook.open();
  await page.getByLabel('Search').fill('Tea');
  await expect(page.getByText('Tea')).toBeVisible();
});

test('sleeps: clears the notes', async ({ page }) => {
  const notebook = new NotesPage(page);
  await notebook.open();
  await notebook.clear();
  await expect(notebook.notes).toHaveCount(0);
});

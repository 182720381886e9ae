import { expect, test } from '@playwright/test';
import { isSlow } from '../../pages/luck';

test.describe('cart', () => {
  test('adds up', { tag: '@money' }, async () => {
    const total = isSlow() ? 0 : 12;
    expect(total).toBe(12);
  });

  test('is empty', async () => {
    expect([1].length).toBe(0);
  });

  test('opens', async () => {
    expect([1].length).toBe(1);
  });

  for (const size of ['small', 'large']) {
    test(`ships a ${size} parcel`, async () => {
      expect(size === 'large' && isSlow()).toBe(false);
    });
  }

  test('fits the screen', async () => {
    expect(test.info().project.name).toBe('desktop');
  });

  test('signs in at https://ann:hunter2@shop.test/in?code=s3cr3t', async () => {
    const url = isSlow() ? 'https://ann:hunter2@shop.test/in?code=s3cr3t' : '/';
    expect(url).toBe('/');
  });

  test.skip('is shared', async () => {});

  test.fail('rounds', async () => {
    expect(0.1 + 0.2).toBe(0.3);
  });
});

test.describe.serial('order', () => {
  test.beforeEach(async () => {
    expect(test.info().title === 'is sent' && isSlow()).toBe(false);
  });

  test('is placed', async () => {
    expect('placed').toHaveLength(6);
  });

  test('is sent', async () => {
    expect('sent').toHaveLength(4);
  });

  test('arrives', async () => {
    expect('arrived').toHaveLength(7);
  });
});

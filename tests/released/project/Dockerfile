# suitewise-disable-next-line CI-004 -- a comment in a Dockerfile
FROM mcr.microsoft.com/playwright:latest

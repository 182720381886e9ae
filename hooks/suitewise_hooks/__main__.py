from suitewise_hooks.main import main

if __name__ == "__main__":
    main()

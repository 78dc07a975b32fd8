from glass.cli import main

main()

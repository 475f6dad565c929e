from bibsight.cli import main

main()

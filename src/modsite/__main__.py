from modsite.cli.main import main

main()

from wavering.cli import main

raise SystemExit(main())

"""The app's screens. boardwidget/app serves them."""

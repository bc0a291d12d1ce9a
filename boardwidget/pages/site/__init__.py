"""The app as a static site that a phone can install. Its scripts are in js/site/."""

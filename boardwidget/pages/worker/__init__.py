"""What runs in the reader's browser, in a Web Worker. The other end is js/pages/."""

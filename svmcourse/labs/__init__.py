"""Each lesson's labs and pictures, a module per lesson, so that notebooks hold no plotting code."""

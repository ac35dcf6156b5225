# Model-labelled, from the headlines of the 100 newest recorded articles: the ids of those that report one story.
# Each of the others stands alone.
an airline's data is sold: ['b86e420e83571be8', '3db45b5c6cf2bd37']
rare books are scanned and destroyed: ['4e96e89b4edc756d', 'ce2f5b929387b817', 'f7424d4b6fb0177e', '6522c182b6e6f88e']
a model router is bought: ['fcfe92f17c451e87', '6c73f0909ed4d005']
text watermarks are explained: ['f447e674d1d47a62', 'b1c5df3744db9ed5', 'c5082df824d5b44d']
a chief executive speaks on public trust: ['3cb0017bd2b663cf', '05ea731ed973f1a5']
a manifesto is doubted: ['9745a9956d204ab0', 'e1eb86e5f329e3fe']
visible watermarks become optional: ['84a6b7398330e04d', 'b07415b0b8fb589a']

"""The exam of lesson 15. Its figures are in labs/review.py."""

from . import Question, Quiz

exam = Quiz(
    Question(
        "Figure 1. How far is P from the boundary?",
        right="2",
        why="f(P) = 10 and ‖w‖ = 5, and the distance is f(P)/‖w‖.",
        wrong={
            "10": "That is f(P). Divide it by ‖w‖.",
            "0.4": "You divided by ‖w‖² = 25. The distance is f(P)/‖w‖.",
            "1.8": "That is the distance to the margin f = 1, not to the boundary.",
        },
        lesson="01_margin",
    ),
    Question(
        "Figure 1. How wide is the margin, from one dashed line to the other?",
        right="0.4",
        why="The width is 2/‖w‖, and ‖w‖ = 5.",
        wrong={
            "0.2": "That is 1/‖w‖, from the boundary to one side only.",
            "2": "f changes by 2 across it. To get a length, divide by ‖w‖.",
            "0.08": "That is 2/‖w‖². The width is 2/‖w‖.",
        },
        lesson="01_margin",
    ),
    Question(
        "Figure 2. Which of the lettered samples must have α = C?",
        right="G and H",
        why="Both have y·f(x) < 1. Any sample with slack is a bounded support vector.",
        wrong={
            "H alone": "H does. But G has slack too, although it is classified correctly.",
            "F alone": "F is on the margin, where α can be anything from 0 to C.",
            "F, G and H": "F needs no slack, so its α may be below C.",
        },
        lesson="06_soft_margin_dual",
    ),
    Question(
        "Figure 2. Which sample has a slack between 0 and 1?",
        right="G",
        why="It is inside the margin, but on the correct side: 0 < y·f(x) < 1.",
        wrong={
            "E": "E is beyond its margin, so its slack is 0.",
            "F": "F is on its margin, so its slack is 0.",
            "H": "H is on the wrong side, so its slack is above 1.",
        },
        lesson="05_soft_margin",
    ),
    Question(
        "Figure 3. Order the panels from the smallest σ to the largest.",
        right="middle, left, right",
        why="Narrow bumps make islands, and very wide ones make nearly a line.",
        wrong={
            "right, left, middle": "That is the order of γ = 1/2σ². A small σ is a narrow bump.",
            "left, middle, right": "The islands in the middle need the narrowest bumps.",
            "middle, right, left": "The wider the bumps, the straighter the boundary.",
        },
        lesson="11_c_and_sigma",
    ),
    Question(
        "Figure 4. What is the precision for apples?",
        right="8/16",
        why="16 fruits were called apples (the column), and 8 of them are.",
        wrong={
            "8/10": "That divides by the row sum, so it is the recall.",
            "8/30": "Divide only by the fruits that were called apples.",
            "18/30": "That is the accuracy, over all three classes.",
        },
        lesson="13_evaluation",
    ),
    Question(
        "Figure 4. What does the 2 in the top row count?",
        right="Apples that were mistaken for pears",
        why="The row is the actual class, and the column the predicted one.",
        wrong={
            "Pears that were mistaken for apples": "Those are in the row for pears: there are 4.",
            "Fruits that got both labels": "Each fruit gets exactly one prediction.",
            "All the mix-ups of apples and pears": (
                "Each direction has its own cell. Together they make 6."
            ),
        },
        lesson="13_evaluation",
    ),
    Question(
        "A classifier makes no training errors. What does that say about new samples?",
        right="Little: it may have memorised",
        why="Only held-out samples show whether it has learnt more than the noise.",
        wrong={
            "It will make few errors on them": (
                "A memoriser has no training errors either, and may be useless."
            ),
            "It has overfitted, and will do badly": (
                "It may have. But on clean data a good classifier makes none either."
            ),
            "They will be linearly separable": (
                "The classifier need not be linear, and new samples may overlap."
            ),
        },
        lesson="00_start",
    ),
    Question(
        "What is a linear SVM, on separable data?",
        right="The separating hyperplane that is furthest from its closest sample",
        why="That distance is half the margin's width, which the SVM maximises.",
        wrong={
            "The hyperplane halfway between the means of the two classes": (
                "The means depend on every sample. The SVM depends only on its support vectors."
            ),
            "The hyperplane with the largest mean distance to the samples": (
                "The smallest distance counts, not the mean."
            ),
            "Any hyperplane that makes no error on the training samples": (
                "There are many of those. The SVM picks one, by its margin."
            ),
        },
        lesson="01_margin",
    ),
    Question(
        "You multiply both w and b by 3. What changes?",
        right="The values of f, but not the hyperplane f = 0",
        why="f is tripled everywhere, so its zeros and its signs stay.",
        wrong={
            "The hyperplane, which moves away from the origin": (
                "Its distance from the origin is |b|/‖w‖, and the 3 cancels."
            ),
            "The distance of each sample from the hyperplane": "In f(x)/‖w‖ the 3 cancels.",
            "The class that is predicted near the boundary": "A positive factor changes no sign.",
        },
        lesson="01_margin",
    ),
    Question(
        "Why does the hard-margin SVM minimise ½‖w‖²?",
        right="Under y·f(x) ≥ 1, a shorter w is a wider margin",
        why="The width is 2/‖w‖. The square and the ½ only make the problem easier to solve.",
        wrong={
            "It is the sum of the squared training errors": (
                "There are no errors: the constraints forbid them."
            ),
            "A short w keeps the boundary near the origin": (
                "The position is up to b, which is not in the objective."
            ),
            "It sets most of the weights to exactly zero": (
                "It makes weights small, but rarely zero."
            ),
        },
        lesson="02_hard_margin_primal",
    ),
    Question(
        "At the solution, a constraint holds with room to spare. What is its multiplier?",
        right="Exactly zero",
        why="Complementary slackness: only a constraint that is touched can have a positive price.",
        wrong={
            "Some positive number": "Then its fine would not be 0, as it must be at the solution.",
            "Some negative number": "The multiplier of an inequality is never negative.",
            "Equal to the room left": "The product of the two is 0. They are not equal.",
        },
        lesson="03_lagrange_multipliers",
    ),
    Question(
        "You train on 200 samples with 5,000 features. How many unknowns has the dual?",
        right="200",
        why="There is one multiplier for each sample, whatever the number of features.",
        wrong={
            "5,001": "That is the hard-margin primal: w and b.",
            "40,000": "That is the size of K, which is known.",
            "2": "There is a multiplier for each sample, not for each class.",
        },
        lesson="04_svm_dual",
    ),
    Question(
        "Which samples are the support vectors?",
        right="Those with a multiplier α above zero",
        why="They are the only ones in w = Σαᵢyᵢxᵢ.",
        wrong={
            "Those that lie on the decision boundary": "With a hard margin, no sample lies there.",
            "All those that lie exactly on the margin": (
                "A sample can lie on the margin and have α = 0."
            ),
            "The one sample of each class that is closest to the other": (
                "There can be many more than two."
            ),
        },
        lesson="04_svm_dual",
    ),
    Question(
        "Why do we introduce slack?",
        right="So that no single sample can ruin or rule out the line",
        why="A sample may then fall short of its margin, at the price C for each unit.",
        wrong={
            "So that the boundary can bend around samples that no line could separate": (
                "That takes a kernel. With slack alone the boundary stays straight."
            ),
            "So that the problem becomes convex, and has no false valleys": (
                "The hard margin is convex already."
            ),
            "So that fewer of the training samples become support vectors": (
                "Usually more do: every sample with slack is one."
            ),
        },
        lesson="05_soft_margin",
    ),
    Question(
        "In ½‖w‖² + CΣξ, you make C smaller. What happens?",
        right="The margin tends to widen, and the slack tends to grow",
        why="Slack is cheaper, so the SVM buys width with it.",
        wrong={
            "The margin narrows, and the slack shrinks": "That is what a larger C does.",
            "The model is regularised less, and overfits": (
                "C multiplies the loss. A smaller C gives the regulariser more say."
            ),
            "Nothing, as long as the data are separable": (
                "Only while C stays above the largest hard-margin α."
            ),
        },
        lesson="05_soft_margin",
    ),
    Question(
        "How does the soft margin's dual differ from the hard margin's?",
        right="Each α is capped at C",
        why="Nothing else changes. The cap limits how hard any one sample can push.",
        wrong={
            "Its objective gains the term CΣξ": "The slacks cancel out of the dual.",
            "The balance Σαy = 0 is dropped": "That comes from b, which is still there.",
            "Each α may be negative": "α ≥ 0 holds in both.",
        },
        lesson="06_soft_margin_dual",
    ),
    Question(
        "What does Cover's theorem say?",
        right="In more dimensions, more of the labellings of m points are linearly separable",
        why="It counts them, for points in general position. That is why lifting helps.",
        wrong={
            "In more dimensions, a separating hyperplane makes fewer errors on new samples": (
                "It says nothing of new samples. Even random labels become separable."
            ),
            "Any m points become linearly separable as soon as one more feature is added": (
                "One feature may not be enough. It is certain only from m − 1 dimensions on."
            ),
            "Any labelling of m points is linearly separable if m is large enough": (
                "More points make separation less likely."
            ),
        },
        lesson="08_feature_maps",
    ),
    Question(
        "What is a kernel?",
        right="The inner product of two samples' feature vectors",
        why="k(x, x′) = ⟨φ(x), φ(x′)⟩. Read it as a similarity.",
        wrong={
            "The map that takes a sample to its feature vector": (
                "That is φ. A kernel takes two samples and gives one number."
            ),
            "The distance between two samples' feature vectors": (
                "A distance can be computed from a kernel, but it is not one."
            ),
            "Any symmetric function of two samples": (
                "Its Gram matrices must also be positive semidefinite."
            ),
        },
        lesson="09_kernels",
    ),
    Question(
        "What is the kernel trick?",
        right="Getting inner products in feature space without ever having to compute the features",
        why="It works for any method that touches the data only through inner products.",
        wrong={
            "Computing the features once, and keeping them in a matrix for later use": (
                "They are never computed. The RBF kernel has infinitely many."
            ),
            "Reducing the number of features until the classes become linearly separable": (
                "The feature space is usually far larger than the input space."
            ),
            "Training on the support vectors alone, which saves work on the other samples": (
                "They are known only after training."
            ),
        },
        lesson="09_kernels",
    ),
    Question(
        "A function's Gram matrix is symmetric, with the eigenvalues 3, 0 and −0.1. What follows?",
        right="It is not a kernel, because of the −0.1",
        why="Mercer's condition forbids a negative eigenvalue in any Gram matrix.",
        wrong={
            "It is not a kernel, because of the 0": (
                "Zero is allowed: the matrix need only be semidefinite."
            ),
            "It is a kernel, as their sum is positive": (
                "Every single eigenvalue must be at least 0."
            ),
            "Nothing, until other samples have been tried": (
                "One failure is enough. It is passing that proves nothing."
            ),
        },
        lesson="09_kernels",
    ),
    Question(
        "What must an RBF SVM keep in order to predict, besides σ and b?",
        right="The support vectors, and αy for each",
        why="f(x) = Σαᵢyᵢk(xᵢ, x) + b, and the other samples have α = 0.",
        wrong={
            "The vector w, with a weight per feature": (
                "w lies in a space of infinitely many features, and is never formed."
            ),
            "The Gram matrix of the training set": (
                "That is for training. A new x needs new kernel values."
            ),
            "The mean of each class": "The bumps sit on the support vectors, not on the means.",
        },
        lesson="10_kernel_svm",
    ),
    Question(
        "How should you choose C and σ?",
        right="Together, by cross-validation",
        why="They interact, and only samples that were held out can judge them.",
        wrong={
            "Together, by the training error": "That picks the model that overfits most.",
            "Together, by the test error": "Then nothing is left to give an honest score.",
            "For the fewest support vectors": (
                "Their number can keep falling while the model overfits."
            ),
        },
        lesson="11_c_and_sigma",
    ),
    Question(
        "Which task is multilabel rather than multiclass?",
        right="Listing the animals that appear in a photograph",
        why="A photograph may have several of the labels, or none.",
        wrong={
            "Reading a handwritten digit from 0 to 9": (
                "Ten classes, but each sample has exactly one."
            ),
            "Naming a bird's species, out of hundreds": (
                "Many classes, but each bird has exactly one."
            ),
            "Grading a tumour as mild, moderate or severe": "Each tumour gets exactly one grade.",
        },
        lesson="12_multiclass",
    ),
    Question(
        "Which of these does not build a multiclass classifier out of binary ones?",
        right="A decision tree",
        why="It handles many classes natively, as naive Bayes does.",
        wrong={
            "One-vs-all": "It trains one binary classifier for each class.",
            "One-vs-one": "It trains one binary classifier for each pair of classes.",
            "An error-correcting output code": (
                "It trains one binary classifier for each column of the code."
            ),
        },
        lesson="12_multiclass",
    ),
    Question(
        "One-vs-all gives the scores −0.2, −0.9 and −1.4 for the classes a, b and c. What does it "
        "predict?",
        right="Class a",
        why="The highest score wins, even if every classifier says no.",
        wrong={
            "Class c": "The highest score wins, not the largest in size.",
            "No class at all": (
                "That would be the multilabel reading. Here each sample has one class."
            ),
            "A tie": "The signs tie, but the scores do not.",
        },
        lesson="12_multiclass",
    ),
    Question(
        "With 6 classes, how does one-vs-one compare with one-vs-all?",
        right="15 classifiers against 6, each trained on fewer samples",
        why="There are 6·5/2 pairs, and each sees only its two classes.",
        wrong={
            "30 classifiers against 6, each trained on fewer samples": (
                "a against b is the same classifier as b against a."
            ),
            "15 classifiers against 6, each trained on all the samples": (
                "A pair's classifier never sees the other four classes."
            ),
            "6 classifiers against 15, each trained on more samples": (
                "One-vs-all is the one with a classifier for each class."
            ),
        },
        lesson="12_multiclass",
    ),
    Question(
        "Any two codewords of an output code differ in at least 8 bits. How many wrong bits is it "
        "sure to correct?",
        right="3",
        why="⌊(8 − 1)/2⌋ = 3. The true codeword is then still the nearest.",
        wrong={
            "4": "Four wrong bits can leave you halfway between two codewords.",
            "7": "It can notice 7, but another codeword may then be nearer.",
            "8": "Eight can turn one codeword into another.",
        },
        lesson="12_multiclass",
    ),
    Question(
        "In which order do you work?",
        right="Split, scale, tune, test",
        why="The test set is put aside first, so that it shapes nothing.",
        wrong={
            "Scale, split, tune, test": (
                "Then the test samples help to set the means and spreads: a leak."
            ),
            "Split, tune, scale, test": (
                "Scaling changes the distances, so the tuned σ would no longer fit."
            ),
            "Scale, tune, split, test": "Then the test samples have helped to choose C and σ.",
        },
        lesson="14_svms_in_practice",
    ),
    Question(
        "Which of these is a real weakness of a kernel SVM?",
        right="Noise can make it slow to predict",
        why="Noise brings many support vectors, and each costs one kernel value.",
        wrong={
            "Training can stop in a poor local optimum": (
                "The problem is convex, so every local optimum is global."
            ),
            "It needs more samples than features": (
                "The dual does not mind how many features there are."
            ),
            "Its boundary is always a straight line": (
                "It is flat in feature space, but curved in input space."
            ),
        },
        lesson="14_svms_in_practice",
    ),
)

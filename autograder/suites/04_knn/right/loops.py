"""A model-written right solution in plain loops, as a beginner might write it."""


def distance(a, b, p):
    total = 0.0
    for column in range(len(a)):
        total += abs(a[column] - b[column]) ** p
    return total ** (1 / p)


def pairwise_distances(A, B, p=2):
    return [[distance(a, b, p) for b in B] for a in A]


def nearest_neighbors(distances, k):
    result = []
    for row in distances:
        pairs = sorted((row[column], column) for column in range(len(row)))
        result.append([column for _, column in pairs[:k]])
    return result


def majority_vote(labels):
    votes = list(labels)
    winner = votes[0]
    for label in set(votes):
        lead = votes.count(label) - votes.count(winner)
        if lead > 0 or (lead == 0 and label < winner):
            winner = label
    return winner


def knn_predict(X_train, y_train, X_test, k=5, p=2):
    predictions = []
    for row in X_test:
        (nearest,) = nearest_neighbors(pairwise_distances([row], X_train, p), k)
        predictions.append(majority_vote([y_train[index] for index in nearest]))
    return predictions


def choose_k(X_train, y_train, X_val, y_val, ks):
    best_k, best_accuracy = None, -1
    for k in ks:
        right = 0
        for predicted, label in zip(knn_predict(X_train, y_train, X_val, k), y_val):
            if predicted == label:
                right += 1
        accuracy = right / len(y_val)
        if accuracy > best_accuracy or (accuracy == best_accuracy and k < best_k):
            best_k, best_accuracy = k, accuracy
    return best_k

"""A beginner's answer, model-written from the stub alone."""


def pairwise_distances(A, B, p=2):
    table = []
    for i in range(len(A)):
        row = []
        for j in range(len(B)):
            total = 0
            for c in range(len(A[i])):
                total += abs(A[i][c] - B[j][c]) ** p
            row.append(total ** (1 / p))
        table.append(row)
    return table


def nearest_neighbors(distances, k):
    result = []
    for row in distances:
        chosen = []
        for _ in range(k):
            best = None
            for j in range(len(row)):
                if j not in chosen and (best is None or row[j] < row[best]):
                    best = j
            chosen.append(best)
        result.append(chosen)
    return result


def majority_vote(labels):
    labels = list(labels)
    best = None
    for label in sorted(labels):
        if best is None or labels.count(label) > labels.count(best):
            best = label
    return best


def knn_predict(X_train, y_train, X_test, k=5, p=2):
    result = []
    for x in X_test:
        near = nearest_neighbors(pairwise_distances([x], X_train, p), k)[0]
        result.append(majority_vote([y_train[j] for j in near]))
    return result


def choose_k(X_train, y_train, X_val, y_val, ks):
    best_k, best = None, -1
    for k in ks:
        predicted = knn_predict(X_train, y_train, X_val, k)
        right = 0
        for i in range(len(y_val)):
            if predicted[i] == y_val[i]:
                right += 1
        print("k", k, "right", right)
        if right > best or (right == best and k < best_k):
            best_k, best = k, right
    return best_k
